package org.tallyhouse.inventory.stock.supply;

/**
 * A 128-bit hash of a {@link SupplyKey}. It stands for the key where millions of keys would take
 * too much room or time, and is then always compared whole.
 */
public record SupplyId(long high, long low) {
  public static final int BYTES = 16;
}
