package org.tallyhouse.access;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The table audit_log. */
final class AuditLogTable {
  private static final String INSERT =
      "INSERT INTO audit_log (acted_at, user_name, action, subject) VALUES (?, ?, ?, ?)";
  private static final String SELECT =
      "SELECT id, acted_at, user_name, action, subject FROM audit_log";

  private AuditLogTable() {}

  static void insert(Transaction tx, Instant time, String user, String action, String subject) {
    tx.update(INSERT, time, user, action, subject);
  }

  static long latestId(Transaction tx, String action, String subject) {
    String sql =
        "SELECT id FROM audit_log"
            + Where.using("audit_log_subject")
            + "WHERE subject = ? AND action = ? ORDER BY id DESC"
            + Where.first(1);
    return tx.number(sql, subject, action);
  }

  /** A page of entries, newest first. A filter that is null matches all. */
  static Page<AuditLog.Entry> page(
      Transaction tx, @Nullable String user, @Nullable String subject, Paging paging) {
    Where where =
        new Where()
            .and("id < ?", paging.number(0, Long.MAX_VALUE))
            .and("user_name = ?", user)
            .and("subject = ?", subject);
    String sql =
        SELECT
            + Where.using(
                "audit_log_" + (subject != null ? "subject" : user != null ? "user" : "newest"))
            + where.sql()
            + "ORDER BY id DESC"
            + Where.first(paging.fetch());
    return paging.page(
        tx.list(sql, AuditLogTable::read, where.parameters()), entry -> List.of(entry.id()));
  }

  private static AuditLog.Entry read(ResultSet row) throws SQLException {
    return new AuditLog.Entry(
        row.getLong(1),
        Micros.toInstant(row.getLong(2)),
        row.getString(3),
        row.getString(4),
        row.getString(5));
  }
}
