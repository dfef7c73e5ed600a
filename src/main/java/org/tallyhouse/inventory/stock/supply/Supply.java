package org.tallyhouse.inventory.stock.supply;

import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.values.Text;

/**
 * A quantity of one item with one set of attributes, such as a lot on hand or a delivery in
 * transit.
 *
 * @param quantity in ten-thousandths; see {@link Quantities}
 * @param provisional null once a load has listed it
 */
@Exported
public record Supply(
    SupplyKey key, long quantity, String availability, @Nullable Provisional provisional) {
  public static final String TRACK = "TRACK";
  public static final String INFINITE = "INFINITE";

  /** A supply as a load lists it. */
  public Supply(SupplyKey key, long quantity, String availability) {
    this(key, quantity, availability, null);
  }

  /** The values that are shown for a supply that has no row. */
  public static Supply none(SupplyKey key) {
    return new Supply(key, 0, TRACK);
  }

  public Supply withQuantity(long newQuantity) {
    return new Supply(key, newQuantity, availability, provisional);
  }

  /** Reads an AvailabilityType that is not blank. */
  public static String availability(String text) {
    return Text.code(text, 40);
  }
}
