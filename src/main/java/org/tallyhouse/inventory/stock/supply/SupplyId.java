package org.tallyhouse.inventory.stock.supply;

/**
 * A 128-bit hash of a {@link SupplyKey}, which stands for it where keys would take too much room.
 */
public record SupplyId(long high, long low) {
  public static final int BYTES = 16;
}
