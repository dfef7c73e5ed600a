package org.tallyhouse.access;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;

/** The log of who did what. An entry is written in the same transaction as the action. */
@Service
public class AuditLog {
  /**
   * One logged action.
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
    AuditLogTable.insert(tx, clock.instant(), caller.name(), action, Text.plain(subject, 300));
  }

  /** The id of the latest entry for an action on a subject, or 0. Entries are never purged. */
  public long latestId(Transaction tx, String action, String subject) {
    return AuditLogTable.latestId(tx, action, subject);
  }

  /** Whether an action was ever done to a subject. */
  public static boolean has(Transaction tx, String action, String subject) {
    return AuditLogTable.latestId(tx, action, subject) != 0;
  }

  public Page<Entry> list(@Nullable String user, @Nullable String subject, Paging paging) {
    return database.get(tx -> AuditLogTable.page(tx, user, subject, paging));
  }
}
