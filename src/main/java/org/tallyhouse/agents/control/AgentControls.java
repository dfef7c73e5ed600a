package org.tallyhouse.agents.control;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.agents.history.FailureFilter;
import org.tallyhouse.agents.history.FailureTable;
import org.tallyhouse.agents.schedule.Scheduler;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;

/**
 * What operators can do to agents. Each action is stored in the database, so every server sees it
 * at its next tick.
 */
@Exported
@Service
public final class AgentControls {
  private final Database database;
  private final Scheduler scheduler;
  private final AuditLog audit;
  private final Clock clock;

  @Inject
  public AgentControls(Database database, Scheduler scheduler, AuditLog audit, Clock clock) {
    this.database = database;
    this.scheduler = scheduler;
    this.audit = audit;
    this.clock = clock;
  }

  /** Asks for a run now, or for one more after the run that is going on. */
  public void trigger(Caller caller, String id) {
    act(
        caller,
        "trigger",
        id,
        (tx, stored) -> {
          if (stored.paused()) {
            throw Refusal.conflict("The agent " + id + " is paused; resume it first.");
          }
          CriteriaTable.trigger(tx, id);
        });
  }

  /** Starts no more runs, and ends one that is going on after its current jobs. */
  public void pause(Caller caller, String id) {
    act(caller, "pause", id, (tx, _) -> CriteriaTable.setPaused(tx, id, true));
  }

  public void resume(Caller caller, String id) {
    act(caller, "resume", id, (tx, _) -> CriteriaTable.setPaused(tx, id, false));
  }

  /** Gives failed jobs all their tries again, starting now, and returns how many they are. */
  public int retry(Caller caller, String id, FailureFilter filter) {
    AtomicInteger jobs = new AtomicInteger();
    act(
        caller,
        "retry jobs",
        id,
        (tx, _) -> {
          jobs.set(new FailureTable(id).retry(tx, filter, clock.instant()));
          CriteriaTable.trigger(tx, id);
        });
    return jobs.get();
  }

  private void act(
      Caller caller, String action, String id, BiConsumer<Transaction, StoredCriteria> change) {
    caller.require(Permission.OPERATE);
    database.run(tx -> {
      change.accept(tx, CriteriaTable.get(tx, id));
      audit.record(tx, caller, action, "agent " + id);
    });
    scheduler.tick();
  }
}
