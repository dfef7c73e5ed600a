package org.tallyhouse.inventory.stock.node;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;

/** The table of ship nodes. A node needs no set-up: it is created when stock first comes for it. */
public final class ShipNodeTable {
  private static final String SELECT =
      """
      SELECT id, name, count_lag, time_zone, organizations, supply_types, usual_class, safety_stock,
        sellable FROM ship_node\
      """;
  private static final String UPDATE =
      """
      UPDATE ship_node SET count_lag = ?, time_zone = ?, organizations = ?, supply_types = ?,
      usual_class = ?, safety_stock = ?, sellable = ? WHERE id = ?\
      """;

  private ShipNodeTable() {}

  public static Optional<ShipNode> find(Transaction tx, String name) {
    return tx.one(SELECT + " WHERE name = ?", ShipNodeTable::read, name);
  }

  public static ShipNode get(Transaction tx, int id) {
    return tx.one(SELECT + " WHERE id = ?", ShipNodeTable::read, id).orElseThrow();
  }

  /** The node of a name, which is made unless {@link #misspelling} refuses it. */
  public static ShipNode findOrCreate(Transaction tx, String name) {
    return find(tx, name)
        .orElseGet(() -> {
          Optional<Problem> misspelling = misspelling(tx, name);
          if (misspelling.isPresent()) {
            throw Refusal.invalid(List.of(misspelling.get()));
          }
          tx.update("INSERT INTO ship_node (name, folded_name) VALUES (?, ?)", name, folded(name));
          ShipNode node = find(tx, name).orElseThrow();
          tx.update("INSERT INTO node_lock (node_id) VALUES (?)", node.id());
          tx.update("INSERT INTO node_stock (node_id) VALUES (?)", node.id());
          return node;
        });
  }

  /**
   * Why a name cannot be used, if it is new and differs from a known node's only in letter case.
   */
  public static Optional<Problem> misspelling(Transaction tx, String name) {
    List<String> alike =
        tx
            .list(
                "SELECT name FROM ship_node WHERE folded_name = ? OR folded_name IS NULL",
                row -> row.getString(1),
                folded(name))
            .stream()
            .filter(known -> folded(known).equals(folded(name)))
            .toList();
    if (alike.isEmpty() || alike.contains(name)) {
      return Optional.empty();
    }
    BadValue why =
        new BadValue(
            "differs only in letter case from the ship node \"%s\"; write it that way"
                .formatted(alike.getFirst()));
    return Optional.of(Problem.of(null, "ShipNode", name, why, null));
  }

  private static String folded(String name) {
    return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  /**
   * Lists nodes in the order of their names.
   *
   * @param name the only node to list; null for all
   * @param from the name at which a list of all nodes begins
   */
  public static List<ShipNode> list(Transaction tx, @Nullable String name, String from) {
    return name != null
        ? find(tx, name).stream().toList()
        : tx.list(SELECT + " WHERE name >= ? ORDER BY name", ShipNodeTable::read, from);
  }

  public static void setCountLag(Transaction tx, ShipNode node, Duration lag) {
    tx.update("UPDATE ship_node SET count_lag = ? WHERE id = ?", lag.toSeconds(), node.id());
  }

  public static void update(Transaction tx, ShipNode node) {
    String zone = node.zone() == null ? null : node.zone().getId();
    tx.update(
        UPDATE,
        node.countLag().toSeconds(),
        zone,
        node.organizations(),
        node.supplyTypes(),
        node.usualClass(),
        node.safetyStock(),
        node.sellable(),
        node.id());
  }

  private static ShipNode read(ResultSet row) throws SQLException {
    String zone = row.getString(4);
    return new ShipNode(
        row.getInt(1),
        row.getString(2),
        Duration.ofSeconds(row.getLong(3)),
        zone == null ? null : ZoneId.of(zone),
        row.getString(5),
        row.getString(6),
        requireNonNullElse(row.getString(7), ShipNode.DEFAULT_CLASS),
        row.getLong(8),
        row.getBoolean(9));
  }
}
