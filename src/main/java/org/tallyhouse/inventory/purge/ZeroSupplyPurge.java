package org.tallyhouse.inventory.purge;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.inventory.NodeStock;
import org.tallyhouse.inventory.ShipNode;
import org.tallyhouse.inventory.ShipNodes;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.SupplyTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/** Deletes supplies that have long been zero. The time rule keeps nothing in their rows. */
@Service
public class ZeroSupplyPurge extends PurgeAgent<ZeroSupplyPurge.Job> {
  private static final int ROWS_PER_JOB = 1000;

  /** Some of a node's zero supplies, in the order of their items. */
  public record Job(ShipNode node, List<SupplyKey> keys) {}

  public ZeroSupplyPurge() {
    // It reads every supply, so once a day is enough.
    super("INVENTORY_ZERO_SUPPLY_PURGE", 30, Criterion.INTERVAL.withDefault("PT24H"));
  }

  @Override
  public List<Job> getJobs(AgentContext context, Criteria criteria, @Nullable Job lastJob) {
    Transaction tx = transaction(context);
    for (ShipNode node : ShipNodes.list(tx, null, lastJob == null ? "" : lastJob.node().name())) {
      String fromItem =
          lastJob != null && lastJob.node().id() == node.id()
              ? lastJob.keys().get(lastJob.keys().size() - 1).itemId()
              : "";
      List<SupplyKey> keys =
          SupplyTable.zeroSince(tx, node, cutoff(context), fromItem, ROWS_PER_JOB);
      if (!keys.isEmpty()) {
        return List.of(new Job(node, keys));
      }
    }
    return List.of();
  }

  @Override
  public void executeJob(AgentContext context, Job job) {
    NodeStock stock = NodeStock.lock(transaction(context), job.node());
    SupplyTable.deleteIfZeroSince(stock, job.keys(), cutoff(context));
    stock.save();
  }

  @Override
  public String getJobKey(Job job) {
    return job.node().name() + " " + Long.toHexString(job.keys().get(0).id().high());
  }
}
