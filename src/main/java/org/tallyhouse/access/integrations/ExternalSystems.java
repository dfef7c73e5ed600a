package org.tallyhouse.access.integrations;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.users.User;
import org.tallyhouse.access.users.Users;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.FieldType;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/** Creates, changes and finds integrations. */
@Service
public class ExternalSystems {
  private static final String SELECT =
      "SELECT id, guid, name, description, imports, exports FROM external_system";
  private static final String NAMES = "SELECT id, name FROM external_system";
  private static final String NAME_OWNER = "SELECT id FROM external_system WHERE folded_name = ?";
  private static final String INSERT =
      """
      INSERT INTO external_system (guid, name, folded_name, description, exports)
      VALUES (?, ?, ?, '', '')
      """;
  private static final String RENAME =
      "UPDATE external_system SET name = ?, folded_name = ? WHERE id = ?";
  private static final String CHANGE =
      """
      UPDATE external_system
      SET description = COALESCE(?, description), imports = COALESCE(?, imports),
          exports = COALESCE(?, exports)
      WHERE id = ?
      """;
  private static final String USERS =
      "SELECT user_name FROM external_system_user WHERE external_system_id = ? ORDER BY user_name";
  private static final String REMOVE_USERS =
      "DELETE FROM external_system_user WHERE external_system_id = ?";
  private static final String ADD_USER =
      "INSERT INTO external_system_user (external_system_id, user_name) VALUES (?, ?)";

  /** What to set. In a change, whatever is null stays as it is. */
  public record Details(
      @Nullable String name,
      @Nullable String description,
      @Nullable List<String> users,
      @Nullable List<String> imports,
      @Nullable List<String> exports) {}

  private final Database database;
  private final AuditLog audit;
  private final EntityNames entities;

  @Inject
  public ExternalSystems(Database database, AuditLog audit, EntityNames entities) {
    this.database = database;
    this.audit = audit;
    this.entities = entities;
  }

  public ExternalSystem create(Caller caller, Details details) {
    String name = checkedName(details.name());
    return database.get(
        tx -> {
          requireFree(tx, name, 0);
          tx.update(INSERT, UUID.randomUUID().toString(), name, folded(name));
          return apply(tx, caller, "create", tx.number(NAME_OWNER, folded(name)), details);
        });
  }

  public ExternalSystem change(Caller caller, long id, Details details) {
    return database.get(
        tx -> {
          get(tx, id);
          if (details.name() != null) {
            String name = checkedName(details.name());
            requireFree(tx, name, id);
            tx.update(RENAME, name, folded(name), id);
          }
          return apply(tx, caller, "change", id, details);
        });
  }

  public Page<ExternalSystem> list(@Nullable String text, Paging paging) {
    Where where = new Where().and("folded_name > ?", paging.text(0, "")).contains("name", text);
    String sql = SELECT + where.sql() + "ORDER BY folded_name" + Where.first(paging.fetch());
    return paging.page(
        database.get(tx -> tx.list(sql, row -> read(tx, row), where.parameters())),
        system -> List.of(folded(system.name())));
  }

  public ExternalSystem get(long id) {
    return database.get(tx -> get(tx, id));
  }

  public ExternalSystem get(Transaction tx, long id) {
    return tx.one(SELECT + " WHERE id = ?", row -> read(tx, row), id)
        .orElseThrow(() -> Refusal.notFound("There is no such integration."));
  }

  public Optional<ExternalSystem> find(Transaction tx, UUID guid) {
    return tx.one(SELECT + " WHERE guid = ?", row -> read(tx, row), guid.toString());
  }

  /** The names of all integrations, by their ids. */
  public static Map<Long, String> names(Transaction tx) {
    Map<Long, String> names = new HashMap<>();
    tx.each(NAMES, row -> names.put(row.getLong(1), row.getString(2)));
    return names;
  }

  private ExternalSystem apply(
      Transaction tx, Caller caller, String action, long id, Details details) {
    String description = details.description();
    if (description != null) {
      description = Refusal.parameter("description", description, FieldType.lines(1000).reader());
      description = requireNonNullElse(description, "");
    }
    tx.update(CHANGE, description, stored(details.imports()), stored(details.exports()), id);
    if (details.users() != null) {
      Set<String> users = new TreeSet<>();
      for (String user : details.users()) {
        users.add(Refusal.required("users", user, name -> existingUser(tx, name)));
      }
      tx.update(REMOVE_USERS, id);
      tx.batch(ADD_USER, users, user -> Transaction.values(id, user));
    }
    audit.record(tx, caller, action, "integration " + id);
    return get(tx, id);
  }

  private static String existingUser(Transaction tx, String name) {
    if (!Users.NAME.matcher(name).matches() || tx.find(User.class, name).isEmpty()) {
      throw new BadValue("is not a user; create the user first");
    }
    return name;
  }

  private @Nullable String stored(@Nullable List<String> entityNames) {
    if (entityNames == null) {
      return null;
    }
    return entityNames.stream()
        .map(name -> Refusal.required("The entity", name, this::entity))
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  private String entity(String name) {
    return entities.names().stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> new BadValue("is not one of " + String.join(", ", entities.names())));
  }

  private ExternalSystem read(Transaction tx, ResultSet row) throws SQLException {
    String imports = row.getString(5);
    return new ExternalSystem(
        row.getLong(1),
        row.getString(2),
        row.getString(3),
        row.getString(4),
        tx.list(USERS, user -> user.getString(1), row.getLong(1)),
        imports == null ? entities.names() : imports.lines().toList(),
        row.getString(6).lines().toList());
  }

  private static void requireFree(Transaction tx, String name, long id) {
    long owner = tx.number(NAME_OWNER, folded(name));
    if (owner != 0 && owner != id) {
      throw Refusal.conflict("There is already an integration " + name + ".");
    }
  }

  private static String checkedName(@Nullable String name) {
    return Refusal.required("name", name, text -> Text.identifier(text, 100));
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
