package org.tallyhouse.staging.transaction;

import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import java.time.Duration;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.Wakeups;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.ChangeClock;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The committed transactions that wait for their import. Each integration has a lane, which is its
 * id, and a lane is imported in the order of its commits.
 */
@Service
public class ImportQueue {
  /** The agent that works through the queue. */
  public static final String AGENT_ID = "STAGING_IMPORT";

  private static final String INSERT =
      """
      INSERT INTO staging_queue (lane, committed_at, transaction_id, rollout_version)
      VALUES (?, ?, ?, ?)
      """;
  private static final String DELETE =
      "DELETE FROM staging_queue WHERE lane = ? AND committed_at = ?";
  private static final String EARLIER =
      "SELECT 1 FROM staging_queue"
          + Where.using("staging_queue_key")
          + "WHERE lane = ? AND committed_at < ?"
          + Where.first(1);
  private static final String MOVE =
      "UPDATE staging_queue SET lane = ? WHERE lane = ? AND committed_at = ?";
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
    tx.update(INSERT, transaction.lane(), stamp, transaction.id(), version.number());
    wake(tx);
  }

  public void remove(Transaction tx, StagingTransaction transaction) {
    tx.update(DELETE, transaction.lane(), transaction.committedAt());
    wake(tx);
  }

  /** Whether no earlier commit waits in its lane, of whatever rollout version. */
  public boolean isFirst(Transaction tx, StagingTransaction transaction) {
    return tx.number(EARLIER, transaction.lane(), transaction.committedAt()) == 0;
  }

  /** Gives a transaction a lane of its own, so that later ones need not wait for an operator. */
  public void setAside(Transaction tx, StagingTransaction transaction) {
    long ownLane = -transaction.id();
    if (transaction.lane() != ownLane) {
      tx.update(MOVE, ownLane, transaction.lane(), transaction.committedAt());
      transaction.changeLane(ownLane);
      wake(tx);
    }
  }

  /** Has the agent look again after a moment, in which the transaction holds no lock. */
  public void wakeSoon(Transaction tx) {
    tx.afterCommit(() -> workers.pause(SOON));
    wake(tx);
  }

  public void wake(Transaction tx) {
    wakeups.afterCommit(tx, AGENT_ID);
  }
}
