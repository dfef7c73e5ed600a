package org.tallyhouse.inventory.sync.diff;

import static org.tallyhouse.platform.memory.MemoryBudget.BACKGROUND_PATIENCE;
import static org.tallyhouse.platform.memory.MemoryBudget.MEGABYTE;

import jakarta.inject.Inject;
import java.util.function.Consumer;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.memory.Allowance;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.memory.Reservation;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * The shares of the {@link MemoryBudget} that a sync takes, in the order of these methods. Each has
 * an owner of its own, so a sync that holds an earlier one never waits for itself.
 */
@Service
public class DiffMemory {
  private static final String TABLES = "diff tables";

  /** The batches that are read ahead, or the steps that are being prepared and written. */
  private static final long BATCHES = 12 * MEGABYTE;

  private final MemoryBudget budget;
  private final long limit;

  @Inject
  public DiffMemory(MemoryBudget budget, Settings settings) {
    this.budget = budget;
    this.limit = MEGABYTE * settings.number("tallyhouse.inventory.diff.megabytes", 256, 1, 2000);
  }

  /**
   * For what a sync holds from its start to its end. A driver holds a message twice while it reads
   * it.
   */
  MemoryBudget.Share forSteps(long stagedBytes) {
    return budget.take(
        "sync steps", BATCHES + 2 * Math.min(stagedBytes, XmlBody.MAX_BYTES), BACKGROUND_PATIENCE);
  }

  /**
   * For the hash table and the sorting. It grants what is wanted, but leaves a third of what is
   * free for other nodes. A diff that is granted less works in partitions, and so need not wait for
   * more.
   */
  MemoryBudget.Share forTable(long wantedBytes) {
    long wanted = wantedBytes + MEGABYTE;
    long least = Math.max(MEGABYTE, Math.min(limit / 16, budget.smallLimit()));
    long fair = Math.max(least, (limit - budget.heldBy(TABLES)) * 2 / 3);
    return budget.takeUpTo(
        TABLES, Math.min(wanted, least), Math.min(wanted, fair), BACKGROUND_PATIENCE);
  }

  /**
   * For a partition that is larger than planned, because all supplies of an item are in one. It
   * asks for no more than fits beside the two other shares, or it would wait for ever.
   */
  MemoryBudget.Share forExcess(long bytes) {
    long most = Math.min(SnapshotDiff.MAX_BYTES_OF_ITEM, budget.ownerLimit() / 3);
    return budget.take("large items", Math.max(0, Math.min(bytes, most)), BACKGROUND_PATIENCE);
  }

  /**
   * Runs a step that may replay items, once the diff's shares are given back. A load that is in
   * force cannot be refused, so an item that needs more than the largest share is replayed anyway.
   */
  public void forReplays(Consumer<Allowance> step) {
    try (Reservation share = new Reservation(budget, "replays", BACKGROUND_PATIENCE)) {
      Allowance.run(
          Long.MAX_VALUE,
          bytes -> share.atLeast(Math.min(bytes, budget.ownerLimit() * 3 / 4)),
          allowance -> {
            step.accept(allowance);
            return true;
          });
    }
  }
}
