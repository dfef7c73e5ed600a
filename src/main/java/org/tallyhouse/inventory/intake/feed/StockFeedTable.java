package org.tallyhouse.inventory.intake.feed;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The table inventory_feed. Names are unique in any letter case, as those of folders are on some
 * systems.
 */
final class StockFeedTable {
  /**
   * A stored feed.
   *
   * @param senderName that of its user when the user was named, so that a later user of the same
   *     name inherits nothing
   */
  record Row(StockFeed feed, @Nullable String senderName) {}

  private static final Jsonb JSON = JsonbBuilder.create();
  private static final String SELECT = "SELECT settings, sender_name FROM inventory_feed";

  private StockFeedTable() {}

  /** Finds a feed in any letter case. */
  static Optional<Row> find(Transaction tx, String name) {
    return tx.one(SELECT + " WHERE name_key = ?", StockFeedTable::read, key(name));
  }

  /** Finds a feed, and keeps others from changing it. */
  static Optional<Row> lock(Transaction tx, String name) {
    tx.update("UPDATE inventory_feed SET name = name WHERE name_key = ?", key(name));
    return find(tx, name);
  }

  static List<Row> after(Transaction tx, String name, int rows) {
    return tx.list(
        SELECT + " WHERE name_key > ? ORDER BY name_key" + Where.first(rows),
        StockFeedTable::read,
        key(name));
  }

  static List<String> names(Transaction tx) {
    return tx.list("SELECT name FROM inventory_feed", row -> row.getString(1));
  }

  static void save(Transaction tx, String name, Row row) {
    String settings = JSON.toJson(row.feed());
    if (tx.update(
            "UPDATE inventory_feed SET settings = ?, sender_name = ? WHERE name_key = ?",
            settings,
            row.senderName(),
            key(name))
        == 0) {
      tx.update(
          "INSERT INTO inventory_feed (name_key, name, settings, sender_name) VALUES (?, ?, ?, ?)",
          key(name),
          name,
          settings,
          row.senderName());
    }
  }

  static void delete(Transaction tx, String name) {
    tx.update("DELETE FROM inventory_feed WHERE name_key = ?", key(name));
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static Row read(ResultSet row) throws SQLException {
    return new Row(JSON.fromJson(row.getString(1), StockFeed.class), row.getString(2));
  }
}
