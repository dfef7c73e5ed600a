package org.tallyhouse.inventory.stock.supply;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an adjustment says about the supplies that it means. It can match several, because tills
 * often leave out the lot, the class and the unit.
 *
 * @param key the attributes that were given, with the defaults of SupplyType and UnitOfMeasure
 * @param hasUnit whether the unit in the key was given
 * @param blank the attributes that were sent as blank
 * @param exact whether an attribute that the key lacks means "none", and not "any"
 */
public record SupplyPattern(SupplyKey key, boolean hasUnit, Set<SupplyField> blank, boolean exact) {
  private static final int HAS_UNIT = 1;
  private static final int EXACT = 2;
  private static final int FIRST_BLANK = 4;

  public static SupplyPattern exactly(SupplyKey key) {
    return new SupplyPattern(key, true, Set.of(), true);
  }

  /** The pattern of parsed attributes, of which an empty one was sent as blank. */
  public static SupplyPattern of(Map<SupplyField, String> given) {
    @Nullable String[] values = new String[SupplyField.ALL.size()];
    Set<SupplyField> blank = EnumSet.noneOf(SupplyField.class);
    given.forEach((field, value) -> {
      values[field.position()] = value;
      if (value.isEmpty() && field.defaultValue().isEmpty()) {
        blank.add(field);
      }
    });
    boolean hasUnit = !given.getOrDefault(SupplyField.UNIT_OF_MEASURE, "").isEmpty();
    return new SupplyPattern(SupplyKey.of(values), hasUnit, blank, false);
  }

  /** The pattern of a stored key and {@link #flags}. */
  public static SupplyPattern of(SupplyKey key, int flags) {
    Set<SupplyField> blank = EnumSet.noneOf(SupplyField.class);
    SupplyField.ALL.stream()
        .filter(field -> (flags & (FIRST_BLANK << field.position())) != 0)
        .forEach(blank::add);
    return new SupplyPattern(key, (flags & HAS_UNIT) != 0, blank, (flags & EXACT) != 0);
  }

  /** The stored form of all but the key. */
  public int flags() {
    int flags = (hasUnit ? HAS_UNIT : 0) | (exact ? EXACT : 0);
    for (SupplyField field : blank) {
      flags |= FIRST_BLANK << field.position();
    }
    return flags;
  }
}
