package org.tallyhouse.access;

import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;

/** Who did what. An entry is written in the transaction of the deed itself. */
@Service
public class AuditLog {
  private static final String INSERT =
      "INSERT INTO audit_log (acted_at, user_name, action, subject) VALUES (?, ?, ?, ?)";
  private static final String SELECT =
      "SELECT id, acted_at, user_name, action, subject FROM audit_log";

  /**
   * One deed.
   *
   * @param subject what it was done to, as its kind and name: "error 12"
   */
  public record Entry(long id, Instant time, String user, String action, String subject) {}

  private final Database database;
  private final Clock clock;

  @Inject
  public AuditLog(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public void record(Transaction tx, Caller caller, String action, String subject) {
    tx.update(INSERT, clock.instant(), caller.name(), action, Text.plain(subject, 300));
  }

  public Page<Entry> list(@Nullable String user, @Nullable String subject, Paging paging) {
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
    List<Entry> entries = database.get(tx -> tx.list(sql, AuditLog::read, where.parameters()));
    return paging.page(entries, entry -> List.of(entry.id()));
  }

  private static Entry read(ResultSet row) throws SQLException {
    return new Entry(
        row.getLong(1),
        Micros.toInstant(row.getLong(2)),
        row.getString(3),
        row.getString(4),
        row.getString(5));
  }
}
