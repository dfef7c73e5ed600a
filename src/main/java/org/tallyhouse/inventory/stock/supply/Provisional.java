package org.tallyhouse.inventory.stock.supply;

import org.jspecify.annotations.Nullable;

/**
 * Marks a supply that an adjustment has created, and that no load has listed yet. Its key holds
 * only what the adjustment said. So if a later count lists a supply that the adjustment would have
 * matched, that supply replaces this one.
 *
 * @param anyLot whether the attributes that the key lacks, such as the lot, were merely left out.
 *     Otherwise they mean "none".
 * @param anyUnit whether the unit was left out, so that the one in the key is only assumed
 * @param anyClass whether the class was left out
 */
public record Provisional(boolean anyLot, boolean anyUnit, boolean anyClass) {
  private static final int PRESENT = 1;
  private static final int ANY_LOT = 2;
  private static final int ANY_UNIT = 4;
  private static final int ANY_CLASS = 8;

  /**
   * The mark after a second adjustment of the same supply. A unit or class that either has named is
   * no longer open.
   */
  public Provisional and(Provisional other) {
    return new Provisional(anyLot, anyUnit && other.anyUnit, anyClass && other.anyClass);
  }

  /** The stored form, in the lowest four bits of a number. */
  public static int toFlags(@Nullable Provisional mark) {
    return mark == null
        ? 0
        : PRESENT
            | (mark.anyLot ? ANY_LOT : 0)
            | (mark.anyUnit ? ANY_UNIT : 0)
            | (mark.anyClass ? ANY_CLASS : 0);
  }

  public static @Nullable Provisional ofFlags(int flags) {
    return (flags & PRESENT) == 0
        ? null
        : new Provisional(
            (flags & ANY_LOT) != 0, (flags & ANY_UNIT) != 0, (flags & ANY_CLASS) != 0);
  }
}
