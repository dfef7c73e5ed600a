package org.tallyhouse.inventory.history;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.rest.Listing;

/**
 * One entry of the history.
 *
 * @param effectiveAt when it was counted or adjusted, as against when it was booked
 * @param given the count, or an adjustment's change as it was sent
 * @param note why the change is not simply what was given
 */
@Exported
public record Change(
    Place place,
    String shipNode,
    SupplyKey key,
    Cause cause,
    Instant effectiveAt,
    long given,
    long held,
    long quantity,
    @Nullable String groupId,
    @Nullable String adjustmentId,
    @Nullable String user,
    @Nullable String reasonCode,
    @Nullable String reasonText,
    @Nullable String note) {

  /** What made a change. */
  public enum Cause {
    LOAD,
    ADJUSTMENT,
    ABSOLUTE,
    /**
     * A load or an adjustment came late, and the replay of later events has changed this supply.
     */
    REPLAY
  }

  /**
   * A change's position in the history. All differences of a load's chunk have one booking time,
   * and the index tells them apart.
   */
  public record Place(Instant bookedAt, int nodeId, int index) {
    static final Comparator<Place> NEWEST_FIRST =
        Comparator.comparing(Place::bookedAt)
            .thenComparingInt(Place::nodeId)
            .reversed()
            .thenComparingInt(Place::index);
  }

  public static final Listing<Change> COLUMNS =
      SupplyField.addColumns(
              new Listing<Change>()
                  .column("Time", change -> change.place.bookedAt())
                  .column("ShipNode", Change::shipNode),
              Change::key)
          .column("Cause", Change::cause)
          .column("EffectiveAt", Change::effectiveAt)
          .column("Given", change -> Quantities.decimal(change.given))
          .column("Held", change -> Quantities.decimal(change.held))
          .column("Change", change -> Quantities.decimal(change.quantity - change.held))
          .column("New", change -> Quantities.decimal(change.quantity))
          .column("GroupID", Change::groupId)
          .column("AdjustmentID", Change::adjustmentId)
          .column("User", Change::user)
          .column("ReasonCode", Change::reasonCode)
          .column("ReasonText", Change::reasonText)
          .column("Note", Change::note);

  static Change of(String shipNode, Booking booking) {
    Booking.Sent sent = booking.sent();
    Cause own = sent.kind() == Booking.Kind.ABSOLUTE ? Cause.ABSOLUTE : Cause.ADJUSTMENT;
    return new Change(
        new Place(booking.bookedAt(), booking.nodeId(), 0),
        shipNode,
        booking.key(),
        booking.role() == Booking.Role.REPLAY ? Cause.REPLAY : own,
        sent.adjustedAt(),
        sent.given(),
        booking.held(),
        booking.quantity(),
        null,
        sent.adjustmentId(),
        sent.user(),
        sent.reasonCode(),
        sent.reasonText(),
        booking.note());
  }

  static Change of(Place place, Load load, Difference difference) {
    Header header = load.options().header();
    return new Change(
        place,
        requireNonNull(header.shipNode()),
        difference.key(),
        difference.kind() == Difference.Kind.REPLAY ? Cause.REPLAY : Cause.LOAD,
        load.countTime().countedAt(),
        difference.counted(),
        difference.held(),
        difference.quantity(),
        load.handle(),
        null,
        load.decidedBy() != null ? load.decidedBy() : load.origin().sentBy(),
        header.reasonCode(),
        header.reasonText(),
        difference.note());
  }
}
