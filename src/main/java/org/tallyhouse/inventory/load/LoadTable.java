package org.tallyhouse.inventory.load;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** Finds and locks loads inside a transaction. */
public final class LoadTable {
  private static final String FROM = " FROM inventory_load";
  private static final String BY_HANDLE =
      "SELECT id" + FROM + Where.using("inventory_load_group") + "WHERE group_id = ?";
  private static final String BY_FILE =
      "SELECT id" + FROM + Where.using("inventory_load_token") + "WHERE file_token = ?";
  private static final String IN_STATE =
      FROM + Where.using("inventory_load_state") + "WHERE state = ?";
  private static final String OF_NODE =
      FROM + Where.using("inventory_load_turn") + "WHERE state = ? AND ship_node = ?";

  private static final String IN_TURN = " ORDER BY in_force DESC, received_at";

  /**
   * A load whose turn it is to be synced.
   *
   * @param applied how many of its differences have changed stock
   */
  public record Due(long id, long stagedBytes, long applied) {}

  private record Syncing(Due load, boolean isInForce, boolean isSetAside) {}

  private LoadTable() {}

  public static Optional<Load> find(Transaction tx, String handle) {
    return tx.one(BY_HANDLE, row -> row.getLong(1), handle).flatMap(id -> tx.find(Load.class, id));
  }

  public static Optional<Load> lock(Transaction tx, String handle) {
    Optional<Load> load =
        tx.one(BY_HANDLE, row -> row.getLong(1), handle).flatMap(id -> tx.lock(Load.class, id));
    // While this waited for the lock, the load may have been given another handle.
    return load.isPresent() && !load.get().handle().equals(handle) ? lock(tx, handle) : load;
  }

  public static Load lock(Transaction tx, long id) {
    return tx.lock(Load.class, id).orElseThrow();
  }

  public static Optional<Load> ofFile(Transaction tx, String fileToken) {
    return tx.one(BY_FILE, row -> row.getLong(1), fileToken).flatMap(id -> tx.find(Load.class, id));
  }

  /** The ids of a node's loads in a state: one that is in force first, then in their order. */
  public static List<Long> inState(Transaction tx, LoadState state, String shipNode) {
    String sql = "SELECT id" + OF_NODE + IN_TURN;
    return tx.list(sql, row -> row.getLong(1), state, shipNode);
  }

  /**
   * The load of a node to sync next. One that is set aside is passed over, unless it is in force:
   * later loads are compared with what it has changed, so it has to be finished first.
   */
  public static Optional<Due> nextToSync(Transaction tx, String shipNode) {
    String sql = "SELECT id, staged_bytes, differences, in_force, set_aside" + OF_NODE + IN_TURN;
    return tx.list(sql, LoadTable::readSyncing, LoadState.SYNCING, shipNode).stream()
        .filter(one -> one.isInForce() || !one.isSetAside())
        .findFirst()
        .filter(first -> !first.isSetAside())
        .map(Syncing::load);
  }

  private static Syncing readSyncing(ResultSet row) throws SQLException {
    boolean isInForce = row.getBoolean(4);
    Due load = new Due(row.getLong(1), row.getLong(2), isInForce ? row.getLong(3) : 0);
    return new Syncing(load, isInForce, row.getBoolean(5));
  }

  /**
   * The ids of the dated loads of a node, or with null of all, that are WAITING or overdue. Those
   * that another feature hands over are left out, since that feature sees to their end.
   */
  public static List<Long> stalled(
      Transaction tx, @Nullable String shipNode, Instant overdueBefore) {
    List<Long> ids = new ArrayList<>();
    for (LoadState state : List.of(LoadState.WAITING, LoadState.RECEIVING)) {
      Where where =
          new Where()
              .and("state = ?", state)
              .and("ship_node = ?", shipNode)
              .and("last_message_at < ?", state == LoadState.RECEIVING ? overdueBefore : null);
      String sql =
          "SELECT id"
              + FROM
              + Where.using("inventory_load_turn")
              + where.sql()
              + "AND source <> 'SERVICE' AND ship_node IS NOT NULL AND snapshot_at IS NOT NULL";
      ids.addAll(tx.list(sql, row -> row.getLong(1), where.parameters()));
    }
    return ids;
  }

  public static long countSetAside(Transaction tx, LoadState state) {
    return tx.number("SELECT COUNT(*)" + IN_STATE + " AND set_aside = TRUE", state);
  }

  /** How many differences a load has recorded; 0 if it has been purged. */
  public static long differences(Transaction tx, long id) {
    return tx.number("SELECT differences" + FROM + " WHERE id = ?", id);
  }

  public static List<String> nodesToSync(Transaction tx) {
    return tx.list(
        "SELECT DISTINCT ship_node" + IN_STATE, row -> row.getString(1), LoadState.SYNCING);
  }

  /** The time of the oldest load of a node that is being synced. */
  public static Optional<Instant> oldestSyncing(Transaction tx, String shipNode) {
    return tx
        .list(
            "SELECT snapshot_at" + OF_NODE,
            row -> Micros.toInstant(row.getLong(1)),
            LoadState.SYNCING,
            shipNode)
        .stream()
        .min(Comparator.naturalOrder());
  }

  /**
   * The ids of loads that ended before a time, and that the time rule no longer needs.
   *
   * @param horizon a load that was counted from this time on can still be applied or replayed
   */
  public static List<Long> finishedBefore(Transaction tx, Instant time, Instant horizon, int rows) {
    String sql =
        """
        SELECT id FROM inventory_load WHERE finished_at < ? AND state <> 'SYNCING'
        AND (state NOT IN ('REPORTED', 'HELD') AND NOT in_force OR snapshot_at < ?) ORDER BY id\
        """;
    return tx.list(sql + Where.first(rows), row -> row.getLong(1), time, horizon);
  }

  /**
   * The ids of loads that still have their staged messages, but can no longer be applied.
   *
   * @param groupId the handle of the only load to look at, whenever it ended; null for all loads
   *     that ended before {@code finishedBefore}
   * @param horizon a reported or held load that was counted from this time on can still be applied
   */
  public static List<Long> withUnneededMessages(
      Transaction tx,
      @Nullable String groupId,
      Instant finishedBefore,
      Instant horizon,
      long afterId,
      int rows) {
    Where where =
        new Where()
            .and("id > ?", afterId)
            .and("purged = ?", false)
            .and(
                "(state IN ('APPLIED', 'SUPERSEDED', 'FAILED', 'CANCELLED') OR (state IN ('REPORTED', 'HELD') AND snapshot_at < ?))",
                horizon)
            .and("group_id = ?", groupId)
            .and("finished_at < ?", groupId == null ? finishedBefore : null);
    String sql = "SELECT id" + FROM + where.sql() + "ORDER BY id" + Where.first(rows);
    return tx.list(sql, row -> row.getLong(1), where.parameters());
  }

  public static long count(Transaction tx, LoadState state, Instant silentSince) {
    return tx.number("SELECT COUNT(*)" + IN_STATE + " AND last_message_at < ?", state, silentSince);
  }
}
