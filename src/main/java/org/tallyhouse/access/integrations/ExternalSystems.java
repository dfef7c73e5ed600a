package org.tallyhouse.access.integrations;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.users.User;
import org.tallyhouse.access.users.Users;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.FieldType;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/** Creates, changes and finds integrations. */
@Service
public class ExternalSystems {
  /** The values to set. When an integration is changed, a null keeps the stored value. */
  public record Details(
      @Nullable String name,
      @Nullable String description,
      @Nullable List<String> users,
      @Nullable List<String> imports,
      @Nullable List<String> exports) {}

  private final Database database;
  private final AuditLog audit;
  private final EntityNames entities;
  private final ExternalSystemTable table;

  @Inject
  public ExternalSystems(Database database, AuditLog audit, EntityNames entities) {
    this.database = database;
    this.audit = audit;
    this.entities = entities;
    this.table = new ExternalSystemTable(entities);
  }

  public ExternalSystem create(Caller caller, Details details) {
    String name = checkedName(details.name());
    return database.get(tx -> {
      requireFree(tx, name, 0);
      return apply(tx, caller, "create", table.insert(tx, UUID.randomUUID(), name), details);
    });
  }

  public ExternalSystem change(Caller caller, long id, Details details) {
    return database.get(tx -> {
      get(tx, id);
      if (details.name() != null) {
        String name = checkedName(details.name());
        requireFree(tx, name, id);
        table.rename(tx, id, name);
      }
      return apply(tx, caller, "change", id, details);
    });
  }

  public Page<ExternalSystem> list(@Nullable String text, Paging paging) {
    return database.get(tx -> table.page(tx, text, paging));
  }

  public ExternalSystem get(long id) {
    return database.get(tx -> get(tx, id));
  }

  public ExternalSystem get(Transaction tx, long id) {
    return table.find(tx, id).orElseThrow(() -> Refusal.notFound("There is no such integration."));
  }

  public Optional<ExternalSystem> find(Transaction tx, UUID guid) {
    return table.find(tx, guid);
  }

  private ExternalSystem apply(
      Transaction tx, Caller caller, String action, long id, Details details) {
    String description = details.description();
    if (description != null) {
      description = Refusal.parameter("description", description, FieldType.lines(1000).reader());
      description = requireNonNullElse(description, "");
    }
    table.change(
        tx,
        id,
        description,
        checkedEntities(details.imports()),
        checkedEntities(details.exports()));
    if (details.users() != null) {
      Set<String> users = new TreeSet<>();
      for (String user : details.users()) {
        users.add(Refusal.required("users", user, name -> existingUser(tx, name)));
      }
      table.setUsers(tx, id, users);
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

  private @Nullable List<String> checkedEntities(@Nullable List<String> entityNames) {
    if (entityNames == null) {
      return null;
    }
    return entityNames.stream()
        .map(name -> Refusal.required("The entity", name, this::entity))
        .distinct()
        .toList();
  }

  private String entity(String name) {
    return entities.names().stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> new BadValue("is not one of " + String.join(", ", entities.names())));
  }

  private void requireFree(Transaction tx, String name, long id) {
    long owner = table.idOf(tx, name);
    if (owner != 0 && owner != id) {
      throw Refusal.conflict("There is already an integration " + name + ".");
    }
  }

  private static String checkedName(@Nullable String name) {
    return Refusal.required("name", name, text -> Text.identifier(text, 100));
  }
}
