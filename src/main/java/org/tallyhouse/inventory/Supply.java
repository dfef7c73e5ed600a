package org.tallyhouse.inventory;

import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.values.Text;

/**
 * A supply and its values. One that is not stored is the same as {@link #none}.
 *
 * @param quantity as {@link Quantities} has it
 */
@Exported
public record Supply(SupplyKey key, long quantity, String availability) {
  public static final String TRACK = "TRACK";

  public static Supply none(SupplyKey key) {
    return new Supply(key, 0, TRACK);
  }

  /** Reads an AvailabilityType that is not blank. */
  public static String availability(String text) {
    return Text.code(text, 40);
  }
}
