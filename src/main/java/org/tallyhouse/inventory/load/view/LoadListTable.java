package org.tallyhouse.inventory.load.view;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The queries on inventory_load by which many loads are listed or charted. */
final class LoadListTable {
  /** The figures of an applied load. */
  record Applied(Instant countedAt, boolean complete, long supplies, long differences) {}

  private static final String SELECT_APPLIED =
      "SELECT snapshot_at, complete_flag, supplies, differences FROM inventory_load";

  private LoadListTable() {}

  /**
   * The loads below an id that match a filter, newest first.
   *
   * @param sentBy the only sender whose loads to list; null for all
   */
  static List<Load> newest(
      Transaction tx, Loads.Filter filter, @Nullable String sentBy, long belowId, int limit) {
    String groupId = filter.groupId();
    boolean byHandle =
        groupId == null
            || LoadTable.find(tx, groupId)
                .filter(load -> sentBy == null || sentBy.equals(load.origin().sentBy()))
                .isPresent();
    String shownId = sentBy == null ? "group_id" : "COALESCE(sender_group_id, group_id)";
    Where where =
        new Where()
            .and("id < ?", belowId)
            .and(byHandle ? "group_id = ?" : "sender_group_id = ?", groupId)
            .and("ship_node = ?", filter.shipNode())
            .and("state = ?", filter.state())
            .and("file_name = ?", filter.fileName())
            .contains(tx.dialect(), shownId + " ||  ' ' || COALESCE(file_name, '')", filter.text())
            .and("sent_by = ?", sentBy);
    String index = byHandle ? index(filter) : "inventory_load_sender_group";
    String sql = "FROM inventory_load" + Where.using(index) + where.sql() + "ORDER BY id DESC";
    return tx.select(Load.class, sql + Where.first(limit), where.parameters());
  }

  /** The index that leaves the fewest rows to read. Few loads are in a state that is not final. */
  private static String index(Loads.Filter filter) {
    if (filter.groupId() != null || filter.fileName() != null) {
      return filter.groupId() != null ? "inventory_load_group" : "inventory_load_file";
    }
    if (filter.state() != null && (filter.shipNode() == null || !filter.state().isFinal())) {
      return "inventory_load_state";
    }
    return filter.shipNode() != null ? "inventory_load_node" : "inventory_load_newest";
  }

  static void forEachAppliedSince(Transaction tx, Instant time, Consumer<Applied> consumer) {
    String sql =
        SELECT_APPLIED
            + Where.using("inventory_load_finished")
            + "WHERE finished_at >= ? AND state = 'APPLIED'";
    tx.each(sql, row -> consumer.accept(read(row)), time);
  }

  static List<Applied> lastApplied(Transaction tx, String shipNode, int limit) {
    String sql =
        SELECT_APPLIED
            + Where.using("inventory_load_node")
            + "WHERE ship_node = ? AND state = 'APPLIED' ORDER BY ship_node, id DESC";
    return tx.list(sql + Where.first(limit), LoadListTable::read, shipNode);
  }

  private static Applied read(ResultSet row) throws SQLException {
    return new Applied(
        Micros.toInstant(row.getLong(1)), row.getBoolean(2), row.getLong(3), row.getLong(4));
  }
}
