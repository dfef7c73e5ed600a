package org.tallyhouse.inventory.sync.plan;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.AppliedCountTable;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.db.Transaction;

/**
 * The adjustments that were made shortly before an undated load's assumed time. They reveal an old
 * count: such a load lists the adjusted supplies exactly as they stood before the adjustments.
 *
 * <p>A supply's <em>surplus</em> is what the load lists for it, less what the stock had. If undoing
 * some sales brings the surplus to zero, then the load agrees with the stock as it was before those
 * sales.
 */
public final class RecentAdjustments {

  private static final int LEAST_OUTDATED = 10;

  /**
   * How far back an old count is looked for, unless a complete count came since. It is enough for a
   * long weekend.
   */
  private static final Duration LOOK_BACK = Duration.ofDays(4);

  /**
   * The supplies adjusted in this last period always count as "adjusted lately", even if the time
   * that fits lies within it.
   */
  private static final Duration LATELY = Duration.ofMinutes(5);

  private static final int MAX_ROWS = 100_000;

  /**
   * A time that fits a load better than its assumed one.
   *
   * @param outdated how many supplies the load lists as they stood then, and not as they stand now
   * @param adjusted how many supplies have been adjusted lately
   */
  public record EarlierTime(Instant time, long outdated, long adjusted) {}

  /** A supply that was adjusted. */
  private static final class Adjusted {
    /** Shared by all supplies of one item, organization and supply type. */
    final ItemSurplus ofItem;

    boolean counted;

    /** What the load lists, less what the stock had at the load's assumed time. */
    long surplus;

    Adjusted(ItemSurplus ofItem) {
      this.ofItem = ofItem;
    }

    /**
     * The part of the surplus that the item as a whole has too. The rest only shows that a sale was
     * booked on another lot or class than it was taken from.
     */
    long netSurplus() {
      return Math.max(
          Math.min(0, ofItem.quantity), Math.min(surplus, Math.max(0, ofItem.quantity)));
    }
  }

  private static final class ItemSurplus {
    long quantity;
  }

  private record Change(Instant time, Adjusted supply, long quantity) {}

  private final Instant assumed;
  private final @Nullable AppliedCount repeated;
  private final Map<SupplyId, Adjusted> supplies = new HashMap<>();
  private final Map<String, ItemSurplus> items = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();

  private boolean searched;
  private @Nullable EarlierTime earlierTime;

  private RecentAdjustments(Instant assumed, @Nullable AppliedCount repeated) {
    this.assumed = assumed;
    this.repeated = repeated;
  }

  static RecentAdjustments none() {
    return new RecentAdjustments(Instant.EPOCH, null);
  }

  /**
   * Reads the adjustments that bear on a load.
   *
   * @param items the load's items if they are few, and otherwise null
   */
  public static RecentAdjustments read(
      Transaction tx, SyncJob job, long content, @Nullable Set<String> items) {
    Instant assumed = job.time().countedAt();
    Optional<AppliedCount> repeated =
        AppliedCountTable.lastWithContent(tx, job.node(), assumed, content);
    Instant lookBack =
        job.load().received().tally().supplies() < LEAST_OUTDATED
            ? assumed
            : AppliedCountTable.lastComplete(tx, job.node(), assumed)
                .map(count -> count.time().countedAt())
                .filter(assumed.minus(LOOK_BACK)::isBefore)
                .orElse(assumed.minus(LOOK_BACK));
    Instant from =
        repeated.map(count -> count.time().countedAt()).filter(lookBack::isAfter).orElse(lookBack);
    RecentAdjustments recent = new RecentAdjustments(assumed, repeated.orElse(null));
    if (from.isBefore(assumed) && items != null) {
      LedgerTable.forEachOfItems(tx, job.node(), items, from, booking -> recent.add(booking, from));
    } else if (from.isBefore(assumed)) {
      LedgerTable.forEachNewest(
          tx,
          job.node(),
          from,
          job.stock().lastBookedAt(),
          MAX_ROWS,
          booking -> recent.add(booking, from));
    }
    return recent;
  }

  private void add(Booking booking, Instant from) {
    Instant time = booking.sent().adjustedAt();
    if (booking.change() != 0
        && time.isAfter(from)
        && !time.isAfter(assumed)
        && changes.size() < MAX_ROWS) {
      ItemSurplus ofItem = items.computeIfAbsent(item(booking.key()), _ -> new ItemSurplus());
      Adjusted supply = supplies.computeIfAbsent(booking.key().id(), _ -> new Adjusted(ofItem));
      changes.add(new Change(time, supply, booking.change()));
    }
  }

  private static String item(SupplyKey key) {
    return key.itemId() + "\n" + key.organizationAndType();
  }

  /** Notes that the load covers a supply, and by how much it differs. */
  void noteCounted(SupplyId id, Difference difference) {
    long surplus = difference.change();
    // Nobody can count less than nothing, so a 0 for an oversold supply says nothing about when.
    if (supplies.isEmpty() || (difference.counted() == 0 && surplus > 0)) {
      return;
    }
    ItemSurplus ofItem = surplus == 0 ? null : items.get(item(difference.key()));
    if (ofItem != null) {
      ofItem.quantity += surplus;
    }
    Adjusted supply = supplies.get(id);
    if (supply != null) {
      supply.counted = true;
      supply.surplus = surplus;
    }
  }

  /** The earlier count that said the same as the load, if there is one. */
  public @Nullable AppliedCount repeated() {
    return repeated;
  }

  /** How many of the supplies that were adjusted after a time the load would change. */
  public long undoneSince(Instant time) {
    return changes.stream()
        .filter(change -> change.time().isAfter(time) && change.supply().surplus != 0)
        .map(Change::supply)
        .distinct()
        .count();
  }

  /**
   * The time at which the load seems to have been counted, if that is earlier than assumed. Call
   * this only when the diff is done.
   *
   * <p>It undoes the adjustments from the newest back, and finds the time at which the most
   * supplies stood as the load lists them. At least ten must do so, and more than half of those
   * that have been adjusted since.
   */
  public Optional<EarlierTime> earlierTime() {
    if (!searched) {
      // Which lot a till has sold is only a guess, so an item's total can fit where its lots do
      // not.
      earlierTime =
          search(supply -> supply, Adjusted::netSurplus)
              .or(() -> search(supply -> supply.ofItem, supply -> supply.ofItem.quantity))
              .orElse(null);
      searched = true;
    }
    return Optional.ofNullable(earlierTime);
  }

  /**
   * Searches for the time that fits.
   *
   * @param subject what a supply is judged as: by itself, or as part of its item's total
   * @param surplusOfSubject the surplus of a supply's subject
   */
  private <T> Optional<EarlierTime> search(
      Function<Adjusted, T> subject, ToLongFunction<Adjusted> surplusOfSubject) {
    List<Change> newestFirst =
        changes.stream()
            .filter(change -> change.supply().counted)
            .sorted(Comparator.comparing(Change::time).reversed())
            .toList();
    long lately =
        newestFirst.stream()
            .filter(change -> change.time().isAfter(assumed.minus(LATELY)))
            .map(Change::supply)
            .map(subject)
            .distinct()
            .count();
    Map<T, Long> surplusThen = new HashMap<>();
    long outdated = 0;
    long gained = 0;
    long mostGained = 0;
    EarlierTime best = null;
    for (int i = 0; i < newestFirst.size(); i++) {
      Change change = newestFirst.get(i);
      long surplusNow = surplusOfSubject.applyAsLong(change.supply());
      long before = surplusThen.getOrDefault(subject.apply(change.supply()), surplusNow);
      long after = before + change.quantity();
      surplusThen.put(subject.apply(change.supply()), after);
      int agreement = (after == 0 ? 1 : 0) - (before == 0 ? 1 : 0);
      gained += agreement;
      outdated += surplusNow == 0 ? 0 : agreement;
      Instant previous = i + 1 < newestFirst.size() ? newestFirst.get(i + 1).time() : Instant.EPOCH;
      long adjusted = Math.max(lately, surplusThen.size());
      if (previous.isBefore(change.time())
          && gained > mostGained
          && outdated >= LEAST_OUTDATED
          && outdated * 2 > adjusted) {
        mostGained = gained;
        best = new EarlierTime(justBefore(change.time()), outdated, adjusted);
      }
    }
    return Optional.ofNullable(best);
  }

  /** One microsecond earlier. A rounder time could pass another count or adjustment. */
  private static Instant justBefore(Instant time) {
    return time.minus(1, ChronoUnit.MICROS);
  }
}
