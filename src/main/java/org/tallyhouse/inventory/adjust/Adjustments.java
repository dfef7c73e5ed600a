package org.tallyhouse.inventory.adjust;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.availability.AvailabilityRule;
import org.tallyhouse.inventory.replay.AdjustmentBatch;
import org.tallyhouse.inventory.replay.Timeline;
import org.tallyhouse.inventory.replay.Timelines;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.store.NodeQueues;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.FastClocks;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.memory.Allowance;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;

/** Books adjustments, each under the lock of its ship node. */
@Service
@Exported
public class Adjustments {
  private final Database database;
  private final Stamps stamps;
  private final TimeLimits limits;
  private final AvailabilityRule rule;
  private final MemoryBudget budget;
  private final NodeQueues queues = new NodeQueues();

  @Inject
  public Adjustments(
      Database database,
      Stamps stamps,
      TimeLimits limits,
      AvailabilityRule rule,
      MemoryBudget budget) {
    this.rule = rule;
    this.budget = budget;
    this.database = database;
    this.stamps = stamps;
    this.limits = limits;
  }

  /**
   * Books all of the adjustments, or refuses and books none. The results are in their order.
   *
   * @param reserve waits for so much heap, if their items turn out to have very many supplies
   */
  public List<AdjustmentResult> adjust(
      Caller caller, List<Adjustment> adjustments, LongConsumer reserve) {
    List<String> nodes = adjustments.stream().map(Adjustment::shipNode).distinct().toList();
    nodes.forEach(caller::requireShipNode);
    return Allowance.run(
        budget.ownerLimit(),
        reserve,
        memory ->
            queues.inTurn(
                nodes, () -> database.get(tx -> adjust(tx, caller, adjustments, memory))));
  }

  /** The same within a running transaction, which can go on after a {@link Refusal}. */
  public void adjust(
      Transaction tx, Caller caller, List<Adjustment> adjustments, LongConsumer reserve) {
    Allowance.run(
        budget.ownerLimit(),
        reserve,
        memory -> {
          tx.allOrNothing(() -> adjust(tx, caller, adjustments, memory));
          return true;
        });
  }

  private List<AdjustmentResult> adjust(
      Transaction tx, Caller caller, List<Adjustment> adjustments, Allowance memory) {
    List<Line> lines = adjustments.stream().map(Line::new).toList();
    Map<String, List<Line>> byNode =
        lines.stream()
            .collect(
                Collectors.groupingBy(
                    line -> line.adjustment.shipNode(), TreeMap::new, Collectors.toList()));
    byNode.keySet().forEach(caller::requireShipNode);
    // Nodes are locked in the order of their names, so that two requests cannot deadlock.
    List<Problem> shortages = new ArrayList<>();
    byNode.forEach((name, ofNode) ->
        StockWriter.run(
            tx,
            ShipNodeTable.findOrCreate(tx, name),
            stock -> {
              adjust(stock, caller, ofNode, memory);
              shortages.addAll(new Shortages(stock, rule).of(conditionalRemovals(ofNode)));
            }));
    if (!shortages.isEmpty()) {
      throw Refusal.of(Refusal.Kind.CONFLICT, shortages);
    }
    return lines.stream().map(line -> requireNonNull(line.result)).toList();
  }

  /** A retry is left out: it was granted when it first came. */
  private static List<Shortages.Removal> conditionalRemovals(List<Line> booked) {
    return booked.stream()
        .filter(line -> line.adjustment.isConditionalRemoval())
        .map(line -> new Shortages.Removal(line.adjustment, requireNonNull(line.result)))
        .filter(removal -> !removal.booked().repeat())
        .toList();
  }

  /** An adjustment of a request, on its way to being booked. */
  private static final class Line {
    final Adjustment adjustment;

    /**
     * The adjustment with its checked and corrected time; null if it is dated when it is booked.
     */
    Booking.@Nullable Sent dated;

    @Nullable AdjustmentResult result;

    Line(Adjustment adjustment) {
      this.adjustment = adjustment;
    }
  }

  private void adjust(StockWriter stock, Caller caller, List<Line> lines, Allowance memory) {
    // If a request uses an id twice, the second use is checked last. By then the first is
    // booked, and the second is a retry or a conflict like any other.
    Set<String> ids = new HashSet<>();
    List<List<Line>> secondUses = new ArrayList<>();
    for (List<Line> named : byId(lines)) {
      if (ids.add(requireNonNull(named.getFirst().adjustment.adjustmentId()))) {
        markRepeats(stock, caller, named, memory);
      } else {
        secondUses.add(named);
      }
    }
    Set<Line> unbooked = new LinkedHashSet<>(lines);
    secondUses.forEach(named -> named.forEach(unbooked::remove));
    unbooked.removeIf(line -> line.result != null);
    unbooked.forEach(line -> line.dated = dated(stock, caller, line.adjustment));

    // An adjustment with no AdjustedAt is dated when it is booked, so it comes after all that
    // have one.
    List<Line> inOrder = new ArrayList<>(unbooked);
    inOrder.sort(Comparator.comparing(line -> line.dated, Comparator.nullsLast(Timeline.ORDER)));
    putNarrowRemovalsFirst(inOrder);
    Map<String, List<Integer>> placesByItem = new LinkedHashMap<>();
    for (int place = 0; place < inOrder.size(); place++) {
      placesByItem
          .computeIfAbsent(inOrder.get(place).adjustment.itemId(), _ -> new ArrayList<>())
          .add(place);
    }
    memory.inBatches(
        List.copyOf(placesByItem.values()),
        Timelines.BATCH,
        items ->
            book(
                stock,
                caller,
                items.stream().flatMap(List::stream).sorted().map(inOrder::get).toList(),
                memory));
    secondUses.forEach(named -> markRepeats(stock, caller, named, memory));
  }

  /**
   * Otherwise a conditional removal that names no lot could take the one that a later line names.
   */
  private static void putNarrowRemovalsFirst(List<Line> lines) {
    Iterator<Line> narrowFirst =
        lines.stream()
            .filter(line -> line.adjustment.isConditionalRemoval())
            .sorted(Comparator.comparingLong(line -> -line.adjustment.narrowingAttributes()))
            .toList()
            .iterator();
    lines.replaceAll(line -> line.adjustment.isConditionalRemoval() ? narrowFirst.next() : line);
  }

  /**
   * Groups the lines that have an AdjustmentID. A line with its own id is a group by itself, and
   * those that share the id of their {@code <Items>} form one group.
   */
  private static List<List<Line>> byId(List<Line> lines) {
    List<List<Line>> groups = new ArrayList<>();
    List<Line> receipt = new ArrayList<>();
    for (Line line : lines) {
      if (line.adjustment.adjustmentId() != null && line.adjustment.sharesId()) {
        receipt.add(line);
      } else if (line.adjustment.adjustmentId() != null) {
        groups.add(List.of(line));
      }
    }
    if (!receipt.isEmpty()) {
      groups.add(receipt);
    }
    return groups;
  }

  private static void markRepeats(
      StockWriter stock, Caller caller, List<Line> named, Allowance memory) {
    List<List<Booking>> earlier =
        Retries.earlierRows(
            stock, caller, named.stream().map(line -> line.adjustment).toList(), memory);
    for (int i = 0; i < earlier.size(); i++) {
      named.get(i).result = new AdjustmentResult(stock.node().name(), earlier.get(i), true);
    }
  }

  /** Books lines that are in the order of their times. Returns the heap that their results keep. */
  private long book(StockWriter stock, Caller caller, List<Line> lines, Allowance memory) {
    AdjustmentBatch batch = new AdjustmentBatch(stock, memory);
    for (Line line : lines) {
      if (line.dated != null) {
        batch.addDated(line.dated, stamps.next());
      } else {
        batch.addUndated(now -> line.adjustment.sentBy(caller, now), stamps.next());
      }
    }
    List<List<Booking>> booked = batch.book();
    for (int i = 0; i < lines.size(); i++) {
      booked.get(i).forEach(Adjustments::requireFit);
      lines.get(i).result = new AdjustmentResult(stock.node().name(), booked.get(i), false);
    }
    return booked.stream()
        .mapToLong(rows -> AdjustmentBatch.heapOfFurtherRows(rows, Booking::key))
        .sum();
  }

  /**
   * Refuses a change that makes a quantity too large. One that is too large already may still
   * shrink, because otherwise none of it could be sold.
   */
  private static void requireFit(Booking change) {
    if (!Quantities.fits(change.quantity())
        && Math.abs(change.quantity()) > Math.abs(change.held())) {
      throw Refusal.invalid(
          "Item " + change.key().itemId() + ": the quantity would have more than 12 digits.");
    }
  }

  private Booking.@Nullable Sent dated(StockWriter stock, Caller caller, Adjustment adjustment) {
    Dates.Written written = adjustment.adjustedAt();
    // A conditional removal takes today's stock. With an earlier time, a count since then would
    // cover it, and the same goods could be granted again.
    if (written == null || adjustment.isConditionalRemoval()) {
      return null;
    }
    String item = adjustment.itemId();
    try {
      Instant time = limits.check(written.at(limits.zone(Optional.of(stock.node()))));
      limits.checkAge(time, stock.forgottenBefore());
      Instant countsAt =
          FastClocks.ofAdjustment(
              stock.tx(), stock.node(), adjustment.pattern().key(), time, stamps.next());
      return adjustment.sentBy(caller, countsAt);
    } catch (BadValue e) {
      throw Refusal.invalid(List.of(Problem.of(item, "AdjustedAt", written.toString(), e, null)));
    }
  }
}
