package org.tallyhouse.inventory.adjust;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.AppliedCount;
import org.tallyhouse.inventory.Booking;
import org.tallyhouse.inventory.CountTime;
import org.tallyhouse.inventory.Ledger;
import org.tallyhouse.inventory.NodeStock;
import org.tallyhouse.inventory.Quantities;
import org.tallyhouse.inventory.ShipNodes;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.SupplyTable;
import org.tallyhouse.inventory.TimeLimits;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;

/** Books adjustments, each under the lock of its ship node. */
@Service
@Exported
public class Adjustments {
  /**
   * What became of an adjustment.
   *
   * @param repeat whether it had been booked before, by an earlier request with its AdjustmentID
   */
  public record Result(String shipNode, Booking booking, boolean repeat) {}

  private final Database database;
  private final Stamps stamps;
  private final TimeLimits limits;

  @Inject
  public Adjustments(Database database, Stamps stamps, TimeLimits limits) {
    this.database = database;
    this.stamps = stamps;
    this.limits = limits;
  }

  /** Books all of the adjustments in their order, or refuses and books none. */
  public List<Result> adjust(Caller caller, List<Adjustment> adjustments) {
    return database.get(tx -> adjust(tx, caller, adjustments));
  }

  /** The same within a running transaction, which must be rolled back after a {@link Refusal}. */
  public List<Result> adjust(Transaction tx, Caller caller, List<Adjustment> adjustments) {
    Map<String, NodeStock> locks = new HashMap<>();
    // Locking in the order of names keeps two requests from waiting for each other.
    for (String name :
        adjustments.stream().map(Adjustment::shipNode).distinct().sorted().toList()) {
      caller.requireShipNode(name);
      locks.put(name, NodeStock.lock(tx, ShipNodes.findOrCreate(tx, name)));
    }
    List<Result> results = new ArrayList<>();
    for (Adjustment adjustment : adjustments) {
      NodeStock stock = requireNonNull(locks.get(adjustment.shipNode()));
      Optional<Booking> earlier = earlier(stock, adjustment);
      Booking booking = earlier.orElseGet(() -> book(stock, caller, adjustment));
      results.add(new Result(adjustment.shipNode(), booking, earlier.isPresent()));
    }
    locks.values().forEach(NodeStock::save);
    return results;
  }

  private static Optional<Booking> earlier(NodeStock stock, Adjustment adjustment) {
    String id = adjustment.adjustmentId();
    Optional<Booking> earlier = id == null ? Optional.empty() : Ledger.find(stock, id);
    if (earlier.isPresent() && !adjustment.digest().equals(earlier.get().digest())) {
      throw Refusal.conflict(
          "AdjustmentID \"%s\" has been used at ship node %s for an adjustment with other content."
              .formatted(id, adjustment.shipNode()));
    }
    return earlier;
  }

  private Booking book(NodeStock stock, Caller caller, Adjustment adjustment) {
    Instant given = givenTime(stock, adjustment);
    Instant bookedAt = stock.book(stamps.next());
    Instant adjustedAt = requireNonNullElse(given, bookedAt);
    String itemId = adjustment.itemId();
    Supply held = SupplyMatch.of(adjustment, SupplyTable.ofItem(stock.tx(), stock.node(), itemId));

    boolean counts = adjustment.kind() == Booking.Kind.ABSOLUTE;
    CountTime time =
        counts ? new CountTime(adjustedAt, bookedAt) : CountTime.ofAdjustment(adjustedAt);
    // Nothing is dated later than now, so only a given time can have been overtaken.
    OptionalLong added = given == null ? OptionalLong.of(0) : addedSince(stock, held.key(), time);
    Supply after = held;
    if (added.isPresent()) {
      long quantity = adjustment.quantity() + (counts ? added.getAsLong() : held.quantity());
      if (!Quantities.fits(quantity)) {
        throw Refusal.invalid("Item " + itemId + ": the quantity would have more than 12 digits.");
      }
      after =
          new Supply(
              held.key(),
              quantity,
              requireNonNullElse(adjustment.availability(), held.availability()));
    }
    if (!after.equals(held)) {
      SupplyTable.update(stock, List.of(after));
    }
    Booking booking =
        new Booking(
            stock.node().id(),
            bookedAt,
            adjustedAt,
            adjustment.kind(),
            held.key(),
            adjustment.quantity(),
            held.quantity(),
            after.quantity(),
            caller.name(),
            adjustment.reasonCode(),
            adjustment.reasonText(),
            adjustment.adjustmentId(),
            adjustment.adjustmentId() == null ? null : adjustment.digest());
    Ledger.add(stock, booking);
    return booking;
  }

  /** What has been adjusted since a time, or nothing if a newer count covers the supply. */
  private static OptionalLong addedSince(NodeStock stock, SupplyKey key, CountTime time) {
    boolean counted =
        AppliedCount.after(stock.tx(), stock.node(), time).stream()
            .anyMatch(count -> count.covers(stock.tx(), key));
    return counted ? OptionalLong.empty() : Ledger.addedSince(stock, key, time);
  }

  private @Nullable Instant givenTime(NodeStock stock, Adjustment adjustment) {
    Dates.Written written = adjustment.adjustedAt();
    if (written == null) {
      return null;
    }
    try {
      Instant time = limits.accept(written.at(limits.zone(Optional.of(stock.node()))));
      limits.checkAge(time, stock.forgottenBefore());
      return time;
    } catch (BadValue e) {
      String item = adjustment.itemId();
      throw Refusal.invalid(List.of(Problem.of(item, "AdjustedAt", written.toString(), e, null)));
    }
  }
}
