package org.tallyhouse.inventory.adjust;

import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Flags;

/**
 * Refuses an adjustment that carries a load's flag, if the flag asks for something that only a load
 * can do.
 */
final class LoadFlags {
  private LoadFlags() {}

  static void refuseIn(Attributes given) {
    require(given, Header.APPLY, true, "an adjustment always changes the stock");
    require(given, Header.COMPLETE, false, "an adjustment zeroes nothing else");
    require(given, Header.COMPLETE_ITEMS, false, "an adjustment zeroes nothing else");
  }

  private static void require(Attributes given, String name, boolean implied, String reason) {
    given.get(
        name,
        text -> {
          if (Flags.parse(text) != implied) {
            throw new BadValue("is only for loads: " + reason);
          }
          return implied;
        });
  }
}
