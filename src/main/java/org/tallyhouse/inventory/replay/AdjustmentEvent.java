package org.tallyhouse.inventory.replay;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.tallyhouse.inventory.replay.item.ItemStock;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.CountTime;
import org.tallyhouse.platform.Micros;

/** An adjustment in an item's timeline. */
final class AdjustmentEvent extends Event {
  /** Orders changes of one time: the largest addition first, and the largest removal last. */
  static final Comparator<Booking.Sent> AT_ONE_TIME =
      Comparator.comparingLong((Booking.Sent sent) -> -sent.given())
          .thenComparing(sent -> sent.pattern().key())
          .thenComparingInt(sent -> sent.pattern().flags())
          .thenComparing(sent -> requireNonNullElse(sent.availability(), ""));

  private final Booking.Sent sent;
  private Instant bookedAt;
  private List<SupplyKey> bookedOn = List.of();
  private List<SupplyKey> candidates = List.of();

  AdjustmentEvent(Booking.Sent sent, Instant bookedAt) {
    this.sent = sent;
    this.bookedAt = bookedAt;
  }

  Booking.Sent sent() {
    return sent;
  }

  Instant bookedAt() {
    return bookedAt;
  }

  /**
   * Gives a new adjustment the booking time of its first row, by which it is identified from then
   * on.
   */
  void setBookedAt(Instant time) {
    bookedAt = time;
  }

  @Override
  CountTime time() {
    return CountTime.ofAdjustment(sent.kind(), sent.adjustedAt(), bookedAt);
  }

  @Override
  long sourceId() {
    return -Micros.of(bookedAt);
  }

  @Override
  List<Move> applyTo(ItemStock stock) {
    ItemStock.Placement placement = stock.adjust(sent);
    bookedOn = placement.supplies();
    candidates = placement.candidates();
    return stock.takeMoves();
  }

  /** The supplies that it went to when it was last applied. */
  List<SupplyKey> bookedOn() {
    return bookedOn;
  }

  /**
   * If it was ambiguous when it was last applied, the supplies that it could have meant. Otherwise
   * none.
   */
  List<SupplyKey> candidates() {
    return candidates;
  }
}
