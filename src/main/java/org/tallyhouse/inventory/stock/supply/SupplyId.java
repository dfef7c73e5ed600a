package org.tallyhouse.inventory.stock.supply;

/**
 * A 128-bit hash of a {@link SupplyKey}, which stands for it where keys would take too much room.
 */
public record SupplyId(long high, long low) {
  public static final int BYTES = 16;

  /** One of so many even shares of all ids. */
  public int share(int shares) {
    return Math.floorMod(high, shares);
  }
}
