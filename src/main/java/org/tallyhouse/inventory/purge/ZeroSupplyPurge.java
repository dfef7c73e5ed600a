package org.tallyhouse.inventory.purge;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/** Deletes supplies that have long been zero, but keeps one for each unit and class of an item. */
@Service
public class ZeroSupplyPurge extends PurgeAgent<ZeroSupplyPurge.Job> {
  private static final int ROWS_PER_JOB = 1000;

  /** Some of a node's zero supplies, in the order of their items. */
  public record Job(ShipNode node, List<SupplyTable.Row> rows) {}

  public ZeroSupplyPurge() {
    // It reads every supply, so once a day is enough.
    super("INVENTORY_ZERO_SUPPLY_PURGE", 30, Criterion.INTERVAL.withDefault("PT24H"));
  }

  @Override
  public List<Job> getJobs(AgentContext context, Criteria criteria, @Nullable Job lastJob) {
    Transaction tx = transaction(context);
    for (ShipNode node :
        ShipNodeTable.list(tx, null, lastJob == null ? "" : lastJob.node().name())) {
      SupplyTable.Position after =
          lastJob != null && lastJob.node().id() == node.id()
              ? lastJob.rows().get(lastJob.rows().size() - 1).position()
              : SupplyTable.Position.START;
      List<SupplyTable.Row> rows =
          SupplyTable.zeroSince(tx, node, cutoff(context), after, ROWS_PER_JOB);
      if (!rows.isEmpty()) {
        return List.of(new Job(node, rows));
      }
    }
    return List.of();
  }

  @Override
  public void executeJob(AgentContext context, Job job) {
    StockWriter.run(transaction(context), job.node(), stock -> purge(stock, job, cutoff(context)));
  }

  private static void purge(StockWriter stock, Job job, Instant cutoff) {
    Map<SupplyKey, SupplyTable.Row> zero =
        job.rows().stream().collect(Collectors.toMap(row -> row.supply().key(), row -> row));
    List<String> itemIds = zero.keySet().stream().map(SupplyKey::itemId).sorted().toList();
    List<SupplyTable.Row> needless =
        SupplyTable.byItem(stock.tx(), job.node(), itemIds).values().stream()
            .flatMap(ofItem -> needless(ofItem, zero.keySet()).stream())
            .map(key -> requireNonNull(zero.get(key)))
            .toList();
    stock.deleteIfZeroSince(needless, cutoff);
  }

  /**
   * Which of an item's zero supplies can be deleted. An adjustment that names no unit or class
   * chooses among those that the item has, in stock or not, so one row of each must stay. The
   * exception is an item that is all zero and held only in EACH, which is deleted whole.
   */
  private static List<SupplyKey> needless(List<Supply> ofItem, Set<SupplyKey> zero) {
    SupplyField unit = SupplyField.UNIT_OF_MEASURE;
    Set<List<String>> kept = new HashSet<>();
    List<SupplyKey> candidates = new ArrayList<>();
    for (Supply supply : ofItem) {
      if (supply.quantity() == 0 && zero.contains(supply.key())) {
        candidates.add(supply.key());
      } else if (supply.provisional() == null) {
        kept.add(unitAndClass(supply.key()));
      }
    }
    boolean allGone =
        candidates.size() == ofItem.size()
            && candidates.stream().allMatch(key -> key.text(unit).equals(unit.defaultValue()));
    if (!allGone) {
      candidates.removeIf(key -> kept.add(unitAndClass(key)));
    }
    return candidates;
  }

  private static List<String> unitAndClass(SupplyKey key) {
    return List.of(
        key.organization(),
        key.supplyType(),
        key.text(SupplyField.UNIT_OF_MEASURE),
        key.text(SupplyField.PRODUCT_CLASS));
  }

  @Override
  public String getJobKey(Job job) {
    return job.node().name() + " " + Long.toHexString(job.rows().getFirst().keyHash());
  }
}
