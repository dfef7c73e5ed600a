package org.tallyhouse.staging.transaction;

import jakarta.inject.Inject;
import java.time.Duration;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.schedule.Wakeups;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.ChangeClock;
import org.tallyhouse.platform.db.Transaction;

/**
 * The committed transactions that wait for their import. The queue has lanes, and each lane is
 * imported in the order of its commits. A transaction joins the lane of its integration, whose
 * number is the integration's id.
 */
@Service
public class ImportQueue {
  /** The agent that works through the queue. */
  public static final String AGENT_ID = "STAGING_IMPORT";

  private static final Duration SOON = Duration.ofMillis(300);

  private final RolloutVersion version;
  private final Workers workers;
  private final Wakeups wakeups;

  @Inject
  public ImportQueue(RolloutVersion version, Wakeups wakeups, Workers workers) {
    this.workers = workers;
    this.version = version;
    this.wakeups = wakeups;
  }

  void add(Transaction tx, StagingTransaction transaction) {
    long stamp = ChangeClock.lock(tx, "staging commits").reserve(1);
    transaction.commit(Micros.toInstant(stamp));
    ImportQueueTable.insert(tx, transaction, version.number());
    wake(tx);
  }

  public void remove(Transaction tx, StagingTransaction transaction) {
    ImportQueueTable.delete(tx, transaction);
    wake(tx);
  }

  /** Moves a transaction to a lane of its own, so later ones do not wait for an operator. */
  public void letOthersPass(Transaction tx, StagingTransaction transaction) {
    long ownLane = -transaction.id();
    if (transaction.lane() != ownLane) {
      ImportQueueTable.move(tx, transaction, ownLane);
      transaction.changeLane(ownLane);
      wake(tx);
    }
  }

  /** Wakes the agent after a short pause. The pause follows the commit, so it holds no lock. */
  public void wakeSoon(Transaction tx) {
    tx.afterCommit(() -> workers.pause(SOON));
    wake(tx);
  }

  public void wake(Transaction tx) {
    wakeups.afterCommit(tx, AGENT_ID);
  }
}
