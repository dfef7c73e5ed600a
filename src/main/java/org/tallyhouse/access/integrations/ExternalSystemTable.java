package org.tallyhouse.access.integrations;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The tables external_system and external_system_user. */
public final class ExternalSystemTable {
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

  private final EntityNames entities;

  ExternalSystemTable(EntityNames entities) {
    this.entities = entities;
  }

  /** The names of all integrations, by their ids. */
  public static Map<Long, String> names(Transaction tx) {
    Map<Long, String> names = new HashMap<>();
    tx.each(NAMES, row -> names.put(row.getLong(1), row.getString(2)));
    return names;
  }

  /** The id of the integration that has a name in any letter case, or 0 if there is none. */
  long idOf(Transaction tx, String name) {
    return tx.number(NAME_OWNER, folded(name));
  }

  Optional<ExternalSystem> find(Transaction tx, long id) {
    return tx.one(SELECT + " WHERE id = ?", row -> read(tx, row), id);
  }

  Optional<ExternalSystem> find(Transaction tx, UUID guid) {
    return tx.one(SELECT + " WHERE guid = ?", row -> read(tx, row), guid.toString());
  }

  Page<ExternalSystem> page(Transaction tx, @Nullable String text, Paging paging) {
    Where where =
        new Where().and("folded_name > ?", paging.text(0, "")).contains(tx.dialect(), "name", text);
    String sql = SELECT + where.sql() + "ORDER BY folded_name" + Where.first(paging.fetch());
    return paging.page(
        tx.list(sql, row -> read(tx, row), where.parameters()),
        system -> List.of(folded(system.name())));
  }

  /** Inserts an integration that may import everything and export nothing, and returns its id. */
  long insert(Transaction tx, UUID guid, String name) {
    tx.update(INSERT, guid.toString(), name, folded(name));
    return idOf(tx, name);
  }

  void rename(Transaction tx, long id, String name) {
    tx.update(RENAME, name, folded(name), id);
  }

  /** Sets the values that are not null. */
  void change(
      Transaction tx,
      long id,
      @Nullable String description,
      @Nullable List<String> imports,
      @Nullable List<String> exports) {
    tx.update(CHANGE, description, lines(imports), lines(exports), id);
  }

  void setUsers(Transaction tx, long id, Set<String> users) {
    tx.update(REMOVE_USERS, id);
    tx.batch(ADD_USER, users, user -> Transaction.values(id, user));
  }

  private ExternalSystem read(Transaction tx, ResultSet row) throws SQLException {
    // NULL stands for all entities, including those that a later release adds.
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

  private static @Nullable String lines(@Nullable List<String> names) {
    return names == null ? null : String.join("\n", names);
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
