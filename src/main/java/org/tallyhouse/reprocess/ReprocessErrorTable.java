package org.tallyhouse.reprocess;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The queries on reprocess_error. Its rows are written through {@link ReprocessError}. */
final class ReprocessErrorTable {
  private static final String CAUSES =
      "SELECT COUNT(*), MAX(id) FROM reprocess_error"
          + Where.using("reprocess_error_cause")
          + "WHERE state = 'OPEN' GROUP BY cause ORDER BY 1 DESC, 2 DESC";
  private static final String SAME =
      "FROM reprocess_error"
          + Where.using("reprocess_error_digest")
          + "WHERE digest = ? AND state = 'OPEN'";
  private static final String OPEN_IN_GROUP =
      "SELECT id FROM reprocess_error"
          + Where.using("reprocess_error_group")
          + "WHERE group_id = ? AND service = ? AND state = 'OPEN' AND reference IS NOT NULL";
  private static final String AT_REFERENCE =
      "SELECT id FROM reprocess_error"
          + Where.using("reprocess_error_group")
          + "WHERE group_id = ? AND service = ? AND reference = ?";
  private static final String UNFIXED_WITHOUT_GROUP =
      "SELECT COUNT(*) FROM reprocess_error"
          + Where.using("reprocess_error_group")
          + "WHERE group_id IS NULL AND service = ? AND arrived_at BETWEEN ? AND ?"
          + " AND (state = 'OPEN' OR (state = 'IGNORED' AND settled_at >= ?))";
  private static final String SETTLED =
      "SELECT id FROM reprocess_error WHERE id > ? AND settled_at < ? ORDER BY id";

  private ReprocessErrorTable() {}

  /** A page of the errors that match a filter and that the caller may see, newest first. */
  static Page<ReprocessError> page(
      Transaction tx, Caller caller, Errors.Filter filter, Paging paging) {
    Where where = where(tx, caller, filter).and("id < ?", paging.number(0, Long.MAX_VALUE));
    String sql = from(filter) + where.sql() + "ORDER BY id DESC" + Where.first(paging.fetch());
    return paging.page(
        tx.select(ReprocessError.class, sql, where.parameters()), error -> List.of(error.id()));
  }

  static Errors.Matches count(Transaction tx, Caller caller, Errors.Filter filter) {
    Where where = where(tx, caller, filter);
    String sql = "SELECT COUNT(*), MAX(id)" + from(filter) + where.sql();
    return tx.one(sql, ReprocessErrorTable::matches, where.parameters()).orElseThrow();
  }

  /** Counts the open errors of each cause, the most frequent cause first. */
  static List<Errors.Matches> countOpenByCause(Transaction tx, int limit) {
    return tx.list(CAUSES + Where.first(limit), ReprocessErrorTable::matches);
  }

  static long countOpen(Transaction tx) {
    return tx.number("SELECT COUNT(*) FROM reprocess_error WHERE state = 'OPEN'");
  }

  static long countUnfixedWithoutGroup(
      Transaction tx, String service, Instant from, Instant to, Instant ignoredSince) {
    return tx.number(UNFIXED_WITHOUT_GROUP, service, from, to, ignoredSince);
  }

  static Optional<ReprocessError> findOpen(Transaction tx, String digest) {
    return tx.select(ReprocessError.class, SAME, digest).stream().findFirst();
  }

  /** The ids of a group's open errors that have a reference. */
  static List<Long> openInGroup(Transaction tx, String service, String groupId) {
    return tx.list(OPEN_IN_GROUP, row -> row.getLong(1), groupId, service);
  }

  /** The ids of a group's errors, open or settled, that have the given reference. */
  static List<Long> withReference(
      Transaction tx, String service, String groupId, String reference) {
    return tx.list(AT_REFERENCE, row -> row.getLong(1), groupId, service, reference);
  }

  static List<Long> settledBefore(Transaction tx, Instant time, long aboveId, int limit) {
    return tx.list(SETTLED + Where.first(limit), row -> row.getLong(1), aboveId, time);
  }

  static void delete(Transaction tx, long id) {
    tx.update("DELETE FROM reprocess_error WHERE id = ?", id);
  }

  private static String from(Errors.Filter filter) {
    String ofState = filter.cause() != null ? "cause" : "state";
    String index = filter.groupId() != null ? "group" : filter.state() == null ? "newest" : ofState;
    return " FROM reprocess_error" + Where.using("reprocess_error_" + index);
  }

  private static Where where(Transaction tx, Caller caller, Errors.Filter filter) {
    // The problems are stored as JSON, so the text must be escaped as JSON to be found.
    String text = filter.text();
    String json = text == null ? null : text.replace("\\", "\\\\").replace("\"", "\\\"");
    return new Where()
        .and("id <= ?", filter.upTo())
        .and("group_id = ?", filter.groupId())
        .and("state = ?", filter.state())
        .and("cause = ?", filter.cause())
        .and("sent_by = ?", caller.onlySentBy())
        .contains(tx.dialect(), "problems", json);
  }

  private static Errors.Matches matches(ResultSet row) throws SQLException {
    return new Errors.Matches(row.getLong(1), row.getLong(2));
  }
}
