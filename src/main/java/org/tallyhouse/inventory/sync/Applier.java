package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Ledger;
import org.tallyhouse.inventory.NodeStock;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.SupplyTable;
import org.tallyhouse.inventory.load.Difference;
import org.tallyhouse.inventory.load.DifferenceChunks;
import org.tallyhouse.inventory.load.DifferenceChunks.Packed;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.Workers;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/**
 * Writes a plan in steps, each one transaction with its differences and the load's progress.
 * Adjustments get the node's lock between steps, and a supply that one has touched is worked out
 * again under that lock.
 */
final class Applier {
  private static final int STEP = 5000;

  private final Workers workers;
  private final Stamps stamps;
  private final Leases.Lease lease;
  private final Plan plan;
  private final Executor assistants;
  private final SyncJob job;
  private final Set<SupplyKey> touched = new HashSet<>();
  private Instant ledgerRead;

  Applier(Workers workers, Stamps stamps, Leases.Lease lease, Plan plan, Executor assistants) {
    this.assistants = assistants;
    this.workers = workers;
    this.stamps = stamps;
    this.lease = lease;
    this.plan = plan;
    this.job = plan.job();
    this.ledgerRead = job.stock().lastBookedAt();
  }

  /** Records the differences and leaves the stock alone. */
  void preview() {
    inSteps((tx, step) -> record(tx, null, step));
  }

  void apply() {
    inSteps(this::apply);
    plan.racing().values().forEach(plan.differences()::add);
    inSteps(this::apply);
  }

  /** The next step is merged and packed while the database writes this one. */
  private void inSteps(BiConsumer<Transaction, Packed> work) {
    Packed step = nextStep();
    while (!step.differences().isEmpty()) {
      workers.checkRunning();
      Packed current = step;
      CompletableFuture<Packed> next =
          CompletableFuture.supplyAsync(
              this::nextStep, current.differences().size() < STEP ? Runnable::run : assistants);
      try {
        lease.run(tx -> work.accept(tx, current));
      } finally {
        step = next.join();
      }
    }
  }

  private Packed nextStep() {
    try {
      return Packed.of(plan.differences().take(STEP));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void apply(Transaction tx, Packed planned) {
    NodeStock stock = NodeStock.lock(tx, job.node());
    Ledger.forEach(tx, job.node(), ledgerRead, Ledger.END, booking -> touched.add(booking.key()));
    ledgerRead = stock.lastBookedAt();
    Packed step =
        touched.isEmpty()
                || planned.differences().stream().map(Difference::key).noneMatch(touched::contains)
            ? planned
            : Packed.of(
                planned.differences().stream()
                    .flatMap(difference -> current(stock, difference).stream())
                    .toList());

    Map<Boolean, List<Supply>> byStored =
        step.differences().stream()
            .collect(
                Collectors.partitioningBy(
                    Difference::stored,
                    Collectors.mapping(Difference::result, Collectors.toList())));
    Instant bookedAt = stock.book(stamps.next());
    SupplyTable.update(stock, requireNonNull(byStored.get(true)));
    SupplyTable.insert(stock, requireNonNull(byStored.get(false)));
    stock.save();
    record(tx, bookedAt, step);
  }

  private Optional<Difference> current(NodeStock stock, Difference planned) {
    if (!touched.contains(planned.key())) {
      return Optional.of(planned);
    }
    OptionalLong added = Ledger.addedSince(stock, planned.key(), job.time());
    if (added.isEmpty()) {
      return Optional.empty();
    }
    Supply held = SupplyTable.find(stock.tx(), job.node(), planned.key()).orElse(null);
    return Optional.of(planned.against(held, added.getAsLong())).filter(Difference::changes);
  }

  private void record(Transaction tx, @Nullable Instant bookedAt, Packed step) {
    DifferenceChunks.add(tx, LoadTable.lock(tx, job.load().id()), job.node(), bookedAt, step);
  }
}
