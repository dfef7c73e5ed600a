package org.tallyhouse.inventory.purge;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/** Deletes the staged messages of loads that can no longer be applied: by age, or of one group. */
@Service
public class StagedItemsPurge extends PurgeAgent<Long> {
  private static final Criterion GROUP = Criterion.text(Header.GROUP_ID, "");
  private static final int ROWS_PER_STEP = 500;

  private final TimeLimits limits;
  private final LoadLifecycle lifecycle;

  @Inject
  public StagedItemsPurge(TimeLimits limits, LoadLifecycle lifecycle) {
    super("INVENTORY_SUPPLY_TEMP_PURGE", 7, GROUP);
    this.limits = limits;
    this.lifecycle = lifecycle;
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, @Nullable Long lastJob) {
    String group = criteria.text(GROUP);
    return LoadTable.withUnneededMessages(
        transaction(context),
        group.isEmpty() ? null : group,
        cutoff(context),
        limits.horizon(),
        requireNonNullElse(lastJob, 0L),
        criteria.numRecordsToBuffer());
  }

  @Override
  public void executeJob(AgentContext context, Long id) {
    Transaction tx = transaction(context);
    Load load = tx.lock(Load.class, id).orElse(null);
    if (load != null && load.state() != LoadState.SYNCING) {
      if (load.state().isUndecided()) {
        // Without its messages it must never be applied, even if the age limit is raised later.
        lifecycle.finish(tx, load, LoadState.CANCELLED, "Nobody decided on it in time.");
      }
      if (deleteSome(tx, load)) {
        context.runAgain();
      } else {
        load.markPurged();
      }
    }
  }

  /** Deletes some of a load's staged messages. Returns whether more may be left. */
  static boolean deleteSome(Transaction tx, Load load) {
    return StagedMessageTable.deleteSome(tx, load, ROWS_PER_STEP) == ROWS_PER_STEP;
  }

  @Override
  public String getJobKey(Long id) {
    return id.toString();
  }
}
