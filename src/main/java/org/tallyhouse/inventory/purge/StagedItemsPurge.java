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
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.StagedMessages;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** Deletes the staged messages of loads that can no longer be applied: by age, or of one group. */
@Service
public class StagedItemsPurge extends PurgeAgent<Long> {
  private static final Criterion GROUP = Criterion.text(Header.GROUP_ID, "");
  private static final int ROWS_PER_STEP = 500;

  /** A reported or held load can be applied until the time rule no longer reaches it. */
  private static final String DONE =
      "(state IN ('APPLIED', 'SUPERSEDED', 'FAILED', 'CANCELLED') OR (state IN ('REPORTED', 'HELD') AND snapshot_at < ?))";

  private final TimeLimits limits;

  @Inject
  public StagedItemsPurge(TimeLimits limits) {
    super("INVENTORY_SUPPLY_TEMP_PURGE", 7, GROUP);
    this.limits = limits;
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, @Nullable Long lastJob) {
    String group = criteria.text(GROUP);
    Where where =
        new Where()
            .and("id > ?", requireNonNullElse(lastJob, 0L))
            .and("purged = ?", false)
            .and(DONE, limits.horizon())
            .and(
                group.isEmpty() ? "finished_at < ?" : "group_id = ?",
                group.isEmpty() ? cutoff(context) : group);
    String sql =
        "SELECT id FROM inventory_load"
            + where.sql()
            + "ORDER BY id"
            + Where.first(criteria.numRecordsToBuffer());
    return transaction(context).list(sql, row -> row.getLong(1), where.parameters());
  }

  @Override
  public void executeJob(AgentContext context, Long id) {
    Transaction tx = transaction(context);
    Load load = tx.lock(Load.class, id).orElse(null);
    if (load != null && load.state() != LoadState.SYNCING) {
      if (load.state().isUndecided()) {
        // Without its messages it must never be applied, even if the age limit is raised later.
        LoadTable.finish(
            tx, load, LoadState.CANCELLED, "Nobody decided on it in time.", context.now());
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
    return StagedMessages.deleteSome(tx, load, ROWS_PER_STEP) == ROWS_PER_STEP;
  }

  @Override
  public String getJobKey(Long id) {
    return id.toString();
  }
}
