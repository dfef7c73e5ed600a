package org.tallyhouse.inventory.stock.attributes;

import org.tallyhouse.platform.values.Text;

/** Reads the ReasonCode and ReasonText of loads and adjustments. */
public final class Reasons {
  private Reasons() {}

  public static String code(String text) {
    return Text.identifier(text, 100);
  }

  public static String text(String text) {
    return Text.identifier(text.replaceAll("[\\t\\r\\n]+", " "), 1000);
  }
}
