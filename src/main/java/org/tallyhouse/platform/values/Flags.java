package org.tallyhouse.platform.values;

import java.util.Locale;

/** Reads yes and no. */
public final class Flags {
  private Flags() {}

  public static boolean parse(String text) {
    return switch (text.toUpperCase(Locale.ROOT)) {
      case "Y", "YES", "TRUE", "1" -> true;
      case "N", "NO", "FALSE", "0" -> false;
      default -> throw new BadValue("must be Y or N");
    };
  }
}
