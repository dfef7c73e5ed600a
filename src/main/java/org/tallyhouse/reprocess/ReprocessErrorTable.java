package org.tallyhouse.reprocess;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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
          + "WHERE group_id = ? AND service = ? AND state = 'OPEN' AND reference LIKE ?";

  private static final String GROUP_OF_HANDLE =
      "SELECT group_id FROM reprocess_error"
          + Where.using("reprocess_error_handle")
          + "WHERE group_handle = ?"
          + Where.first(1);

  private static final String WITHOUT_HANDLE =
      "SELECT id FROM reprocess_error"
          + Where.using("reprocess_error_group")
          + "WHERE group_id = ? AND service = ? AND group_handle IS NULL";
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
      Transaction tx,
      String service,
      @Nullable String sentBy,
      Instant from,
      Instant to,
      Instant ignoredSince) {
    String sql = UNFIXED_WITHOUT_GROUP + " AND COALESCE(sent_by, '') = ?";
    return tx.number(sql, service, from, to, ignoredSince, requireNonNullElse(sentBy, ""));
  }

  static Optional<ReprocessError> findOpen(Transaction tx, String digest) {
    return tx.select(ReprocessError.class, SAME, digest).stream().findFirst();
  }

  static List<Long> openInGroup(Transaction tx, String service, String groupId, String prefix) {
    return tx.list(OPEN_IN_GROUP, row -> row.getLong(1), groupId, service, prefix + "%");
  }

  static void giveHandle(Transaction tx, String service, String groupId, String handle) {
    tx.batch(
        "UPDATE reprocess_error SET group_handle = ? WHERE id = ?",
        tx.list(WITHOUT_HANDLE, row -> row.getLong(1), groupId, service),
        id -> Transaction.values(handle, id));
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
    // An operator may name one sender's group by its handle. The id itself matches all senders'.
    String name = filter.groupId();
    Optional<String> shared =
        name == null || caller.onlySentBy() != null
            ? Optional.empty()
            : tx.one(GROUP_OF_HANDLE, row -> row.getString(1), name);
    return new Where()
        .and("id <= ?", filter.upTo())
        .and("group_id = ?", shared.orElse(name))
        .and("group_handle = ?", shared.isPresent() ? name : null)
        .and("state = ?", filter.state())
        .and("cause = ?", filter.cause())
        .and("sent_by = ?", caller.onlySentBy())
        .contains(tx.dialect(), "problems", json);
  }

  private static Errors.Matches matches(ResultSet row) throws SQLException {
    return new Errors.Matches(row.getLong(1), row.getLong(2));
  }
}
