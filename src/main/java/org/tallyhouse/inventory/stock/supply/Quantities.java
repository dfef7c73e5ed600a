package org.tallyhouse.inventory.stock.supply;

import java.math.BigDecimal;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.values.Numbers;

/**
 * Reads and writes quantities. A quantity is held as a long that counts ten-thousandths, which is
 * exact and quick.
 */
@Exported
public final class Quantities {
  private static final int PLACES = 4;
  private static final int WHOLE_DIGITS = 12;
  private static final long ONE = 10_000;
  private static final long LIMIT = 1_000_000_000_000L * ONE;

  private Quantities() {}

  public static long parse(String text) {
    // Nearly every quantity is a few plain digits.
    long whole = 0;
    int length = text.length();
    for (int i = 0; i < length && length <= WHOLE_DIGITS; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      whole = whole * 10 + digit;
      if (i == length - 1) {
        return whole * ONE;
      }
    }
    return Numbers.decimal(text, WHOLE_DIGITS, PLACES).unscaledValue().longValueExact();
  }

  public static BigDecimal decimal(long quantity) {
    return quantity % ONE == 0
        ? BigDecimal.valueOf(quantity / ONE)
        : BigDecimal.valueOf(quantity, PLACES).stripTrailingZeros();
  }

  /** A quantity as it is written in XML and in messages. */
  public static String text(long quantity) {
    return decimal(quantity).toPlainString();
  }

  /** Whether a quantity has at most 12 digits before the point, as one that is sent must. */
  public static boolean fits(long quantity) {
    return Math.abs(quantity) < LIMIT;
  }
}
