package org.tallyhouse.access.users;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/** Creates, changes and removes users. */
@Service
public class Users {
  public static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}._@+-]{0,99}");
  static final int MAX_PASSWORD_LENGTH = 200;
  private static final int MIN_PASSWORD_LENGTH = 8;
  private static final int MAX_SHIP_NODES = 300;
  private static final String ADMIN_PASSWORD = "tallyhouse.admin.password";
  static final String REMOVE = "remove";

  /** The values to set. When a user is changed, a null keeps the stored value. */
  public record Details(
      @Nullable String name,
      @Nullable String password,
      @Nullable String role,
      @Nullable List<String> shipNodes) {}

  /** A user as others may see them. */
  public record View(String name, String role, List<String> shipNodes) {
    static View of(User user) {
      Caller caller = user.asCaller();
      return new View(
          caller.name(), caller.role().label(), caller.shipNodes().stream().sorted().toList());
    }
  }

  private final Database database;
  private final Passwords passwords;
  private final Authenticator authenticator;
  private final AuditLog audit;

  @Inject
  Users(Database database, Passwords passwords, Authenticator authenticator, AuditLog audit) {
    this.database = database;
    this.passwords = passwords;
    this.authenticator = authenticator;
    this.audit = audit;
  }

  /** Creates the user admin if there are no users, or resets it if the setting asks for that. */
  void createFirstAdmin(@Observes Starting event, Settings settings, Home home) {
    boolean reset = settings.flag("tallyhouse.admin.reset", false);
    if (!reset && !database.get(UserTable::isEmpty)) {
      return;
    }
    String password = settings.text(ADMIN_PASSWORD).orElseGet(() -> home.secret("admin-password"));
    if (password.length() > MAX_PASSWORD_LENGTH) {
      throw new BadSetting(ADMIN_PASSWORD, "it is over " + MAX_PASSWORD_LENGTH + " characters");
    }
    String hash = passwords.hash(password);
    database.run(tx -> {
      if (reset) {
        User admin =
            tx.lock(User.class, "admin")
                .orElseGet(() -> tx.persist(newUser(tx, "admin", hash, Role.ADMIN)));
        admin.setPasswordHash(hash);
        admin.assign(Role.ADMIN, List.of());
        SessionTable.deleteAllOf(tx, "admin");
        changed(tx, Caller.SYSTEM, "reset", "admin");
      } else if (UserTable.isEmpty(tx)) {
        tx.persist(newUser(tx, "admin", hash, Role.ADMIN));
      }
    });
  }

  /** A page of the users whose name contains a text, or of all users if the text is null. */
  public Page<View> list(@Nullable String text, Paging paging) {
    return database.get(tx -> UserTable.page(tx, text, paging)).map(View::of);
  }

  public View get(String name) {
    return View.of(database.get(tx -> tx.find(User.class, name)).orElseThrow(Users::noSuchUser));
  }

  private static Refusal noSuchUser() {
    return Refusal.notFound("There is no such user.");
  }

  public View create(Caller caller, Details details) {
    String name = Refusal.required("name", details.name(), Users::checkedName);
    Role role = Refusal.required("role", details.role(), text -> Text.oneOf(Role.class, text));
    String hash = hashed(requireNonNullElse(details.password(), ""));
    return database.get(tx -> {
      if (tx.find(User.class, name).isPresent()) {
        throw Refusal.conflict("There is already a user " + name + ".");
      }
      User user = newUser(tx, name, hash, role);
      assign(user, role, requireNonNullElse(details.shipNodes(), List.of()));
      changed(tx, caller, "create", name);
      return View.of(tx.persist(user));
    });
  }

  /**
   * A user who owns nothing yet. What a removed user of this name has sent stays under that name,
   * so the new one sends under the name followed by "#" and the removal's number in the audit log.
   * No user's own name can hold that character.
   */
  private User newUser(Transaction tx, String name, String hash, Role role) {
    long removal = audit.latestId(tx, REMOVE, subject(name));
    String senderName = removal == 0 ? null : Text.plain(name, 80) + "#" + removal;
    return new User(name, senderName, hash, role);
  }

  static String subject(String name) {
    return "user " + name;
  }

  public View change(Caller caller, String name, Details details) {
    Role newRole = Refusal.parameter("role", details.role(), text -> Text.oneOf(Role.class, text));
    String hash = details.password() == null ? null : hashed(details.password());
    return database.get(tx -> {
      int admins = UserTable.lockAdmins(tx);
      User user = existing(tx, name);
      Caller before = user.asCaller();
      Role role = requireNonNullElse(newRole, before.role());
      if (role != Role.ADMIN) {
        keepAnAdmin(before, admins);
      }
      Collection<String> kept = role == Role.INTEGRATION ? before.shipNodes() : List.of();
      assign(user, role, requireNonNullElse(details.shipNodes(), kept));
      if (hash != null) {
        user.setPasswordHash(hash);
        SessionTable.deleteAllOf(tx, name);
      }
      changed(tx, caller, hash == null ? "change" : "set password", name);
      return View.of(user);
    });
  }

  public void remove(Caller caller, String name) {
    database.run(tx -> {
      int admins = UserTable.lockAdmins(tx);
      User user = existing(tx, name);
      keepAnAdmin(user.asCaller(), admins);
      tx.entities().remove(user);
      changed(tx, caller, REMOVE, name);
    });
  }

  private void changed(Transaction tx, Caller caller, String action, String name) {
    audit.record(tx, caller, action, subject(name));
    tx.afterCommit(() -> authenticator.forget(name));
  }

  private static User existing(Transaction tx, String name) {
    return tx.lock(User.class, name).orElseThrow(Users::noSuchUser);
  }

  private static void keepAnAdmin(Caller leaving, int admins) {
    if (leaving.role() == Role.ADMIN && admins == 1) {
      throw Refusal.conflict(leaving.name() + " is the last admin; make another one first.");
    }
  }

  private static void assign(User user, Role role, Collection<String> shipNodes) {
    if (!shipNodes.isEmpty() && role != Role.INTEGRATION) {
      throw Refusal.invalid("Only the role integration can be limited to ship nodes.");
    }
    if (shipNodes.size() > MAX_SHIP_NODES) {
      throw Refusal.invalid("A user can be limited to at most " + MAX_SHIP_NODES + " ship nodes.");
    }
    user.assign(
        role,
        shipNodes.stream()
            .map(node -> Refusal.required("shipNodes", node, text -> Text.identifier(text, 100)))
            .toList());
  }

  private String hashed(String password) {
    if (password.length() < MIN_PASSWORD_LENGTH || password.length() > MAX_PASSWORD_LENGTH) {
      throw Refusal.invalid(
          "A password has %d to %d characters."
              .formatted(MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH));
    }
    return passwords.hash(password);
  }

  private static String checkedName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new BadValue("must be up to 100 letters, digits and . _ @ + -");
    }
    return name;
  }
}
