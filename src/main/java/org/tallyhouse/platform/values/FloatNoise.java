package org.tallyhouse.platform.values;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Removes the error that binary floating point adds to a decimal. A sender that computes 10.56 - 10
 * in doubles writes 0.5600000000000005, and means 0.56.
 */
final class FloatNoise {
  /** A small result keeps the error of the larger numbers that it was computed from. */
  private static final BigDecimal LEAST_TOLERANCE = new BigDecimal("1E-9");

  /** A double has 15 to 17 good digits, and a few sums spoil the last of them. */
  private static final BigDecimal RELATIVE_TOLERANCE = new BigDecimal("1E-14");

  /** However large the number is, a fifth or sixth place is never taken for noise. */
  private static final BigDecimal MOST_TOLERANCE = new BigDecimal("1E-6");

  /** With fewer places, a number that a float holds exactly may be a real one, such as 1/32. */
  private static final int LEAST_PLACES_OF_WIDENED_FLOAT = 9;

  private FloatNoise() {}

  /** Rounds a number to the given places if the rest is only noise, and otherwise keeps it. */
  static BigDecimal remove(BigDecimal number, int places) {
    if (number.scale() <= places) {
      return number;
    }
    BigDecimal nearest = number.setScale(places, RoundingMode.HALF_EVEN);
    BigDecimal tolerance =
        number.abs().multiply(RELATIVE_TOLERANCE).max(LEAST_TOLERANCE).min(MOST_TOLERANCE);
    if (number.subtract(nearest).abs().compareTo(tolerance) < 0) {
      return nearest.stripTrailingZeros();
    }
    return isWidenedFloat(number)
        ? new BigDecimal(Float.toString(number.floatValue())).stripTrailingZeros()
        : number;
  }

  /** Whether this is a 32-bit float written as a double, as 0.5600000023841858 is for 0.56. */
  private static boolean isWidenedFloat(BigDecimal number) {
    return number.scale() >= LEAST_PLACES_OF_WIDENED_FLOAT
        && Float.isFinite(number.floatValue())
        && (double) number.floatValue() == number.doubleValue();
  }
}
