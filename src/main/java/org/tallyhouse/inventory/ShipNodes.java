package org.tallyhouse.inventory;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;

/** The table of ship nodes. A node needs no set-up: it is created when stock first comes for it. */
public final class ShipNodes {
  private static final String SELECT =
      "SELECT id, name, count_lag, time_zone, organizations, supply_types FROM ship_node";
  private static final String UPDATE =
      """
      UPDATE ship_node SET count_lag = ?, time_zone = ?, organizations = ?, supply_types = ?
      WHERE id = ?""";

  private ShipNodes() {}

  public static Optional<ShipNode> find(Transaction tx, String name) {
    return tx.one(SELECT + " WHERE name = ?", ShipNodes::read, name);
  }

  public static ShipNode get(Transaction tx, int id) {
    return tx.one(SELECT + " WHERE id = ?", ShipNodes::read, id).orElseThrow();
  }

  public static ShipNode findOrCreate(Transaction tx, String name) {
    return find(tx, name)
        .orElseGet(
            () -> {
              tx.update("INSERT INTO ship_node (name) VALUES (?)", name);
              ShipNode node = find(tx, name).orElseThrow();
              NodeStock.create(tx, node);
              return node;
            });
  }

  /** The one node of a name, or with none all nodes, in the order of their names from one on. */
  public static List<ShipNode> list(Transaction tx, @Nullable String name, String from) {
    return name != null
        ? find(tx, name).stream().toList()
        : tx.list(SELECT + " WHERE name >= ? ORDER BY name", ShipNodes::read, from);
  }

  static void update(Transaction tx, ShipNode node) {
    String zone = node.zone() == null ? null : node.zone().getId();
    tx.update(
        UPDATE,
        node.countLag().toSeconds(),
        zone,
        node.organizations(),
        node.supplyTypes(),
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
        row.getString(6));
  }
}
