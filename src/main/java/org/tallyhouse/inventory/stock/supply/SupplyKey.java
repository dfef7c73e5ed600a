package org.tallyhouse.inventory.stock.supply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.timerule.Coverage;
import org.tallyhouse.platform.Exported;

/**
 * What identifies a supply within its ship node: the values of all {@link SupplyField}s, joined by
 * a character that no value holds, in UTF-8. Keys sort by item.
 */
@Exported
public final class SupplyKey implements Comparable<SupplyKey> {
  private static final char SEPARATOR = 0x1F;
  private static final String[] DEFAULTS =
      SupplyField.ALL.stream().map(SupplyField::defaultValue).toArray(String[]::new);

  /** What the deliveries of one order line have in common. */
  private static final Set<SupplyField> OF_ORDER_LINE =
      EnumSet.of(
          SupplyField.ITEM_ID,
          SupplyField.ORGANIZATION,
          SupplyField.SUPPLY_TYPE,
          SupplyField.UNIT_OF_MEASURE,
          SupplyField.PRODUCT_CLASS,
          SupplyField.SUPPLY_REFERENCE,
          SupplyField.SUPPLY_REFERENCE_TYPE,
          SupplyField.SUPPLY_LINE_REFERENCE,
          SupplyField.SEGMENT,
          SupplyField.SEGMENT_TYPE);

  private final byte[] bytes;

  /** Computed on first use, since a replay looks the same keys up for each event. */
  private int hash;

  /** Keeps the array, which the caller must not change afterwards. */
  public SupplyKey(byte[] bytes) {
    this.bytes = bytes;
  }

  /**
   * The key of parsed values, which are given by their fields' positions. A null or empty value
   * stands for the field's default. Values past the last field are ignored.
   */
  public static SupplyKey of(@Nullable String[] values) {
    StringBuilder text = new StringBuilder(96);
    int separators = 0;
    for (int i = 0; i < Math.min(values.length, DEFAULTS.length); i++) {
      String given = values[i];
      String value = given == null || given.isEmpty() ? DEFAULTS[i] : given;
      if (!value.isEmpty()) {
        for (; separators < i; separators++) {
          text.append(SEPARATOR);
        }
        text.append(value);
      }
    }
    return new SupplyKey(text.toString().getBytes(UTF_8));
  }

  /** The key of a stored row. */
  public static SupplyKey of(String itemId, String attributes) {
    return new SupplyKey((itemId + SEPARATOR + attributes).getBytes(UTF_8));
  }

  /** The key's own array, which must not be changed. */
  public byte[] bytes() {
    return bytes;
  }

  public SupplyId id() {
    long[] hash = MurmurHash3.hash128x64(bytes);
    return new SupplyId(hash[0], hash[1]);
  }

  public String itemId() {
    return new String(bytes, 0, end(0), UTF_8);
  }

  /** All values but the item, in their stored form. */
  public String attributes() {
    int start = end(0) + 1;
    return new String(bytes, start, bytes.length - start, UTF_8);
  }

  /** A text that is equal for supplies of one organization and supply type. */
  public String organizationAndType() {
    int start = end(0) + 1;
    return new String(bytes, start, end(end(start) + 1) - start, UTF_8);
  }

  /** A field's value, or null if it has none. */
  public @Nullable String get(SupplyField field) {
    String value = text(field);
    return value.isEmpty() ? null : value;
  }

  /** A field's value, which is empty if it has none. */
  public String text(SupplyField field) {
    int start = start(field);
    int end = end(start);
    return end > start ? new String(bytes, start, end - start, UTF_8) : "";
  }

  /** This key with another value for one field. */
  public SupplyKey with(SupplyField changed, String value) {
    return of(field -> field == changed ? value : text(field));
  }

  /** The key with a value for each field, which is empty for none. */
  public static SupplyKey of(Function<SupplyField, String> value) {
    return of(SupplyField.ALL.stream().map(value).toArray(String[]::new));
  }

  /**
   * A key that all deliveries of this supply's order line share, or null if it has no
   * SupplyReference. Lots that are on hand stay apart, whichever order they came from.
   */
  public @Nullable SupplyKey orderLine() {
    if (!hasSupplyReference()) {
      return null;
    }
    return supplyType().equals(SupplyField.SUPPLY_TYPE.defaultValue())
        ? with(SupplyField.ETA, "")
        : of(field -> OF_ORDER_LINE.contains(field) ? text(field) : "");
  }

  public boolean hasSupplyReference() {
    int start = start(SupplyField.SUPPLY_REFERENCE);
    return end(start) > start;
  }

  /** The index at which a field's value starts, which is past the end if the key stops short. */
  private int start(SupplyField field) {
    int start = 0;
    for (int i = 0; i < field.position() && start < bytes.length; i++) {
      start = end(start) + 1;
    }
    return start;
  }

  /**
   * A key that stands for all of this item in this organization. No supply has it, since it lacks a
   * supply type.
   */
  public SupplyKey wholeItem() {
    return new SupplyKey(Arrays.copyOf(bytes, Math.min(bytes.length, end(end(0) + 1))));
  }

  /** A key of only an ItemID, which sorts before all of that item's supplies. */
  public static SupplyKey ofItem(String itemId) {
    return new SupplyKey(itemId.getBytes(UTF_8));
  }

  /** A hash of the ItemID. It is part of the stored form of {@link Coverage}. */
  public int itemHash() {
    return MurmurHash3.hash32x86(bytes, 0, end(0), 0);
  }

  public String organization() {
    return requireNonNull(get(SupplyField.ORGANIZATION));
  }

  public String supplyType() {
    return requireNonNull(get(SupplyField.SUPPLY_TYPE));
  }

  /**
   * The index of the separator after the value that starts at an index, or else the key's length.
   */
  private int end(int start) {
    int end = start;
    while (end < bytes.length && bytes[end] != SEPARATOR) {
      end++;
    }
    return end;
  }

  @Override
  public int compareTo(SupplyKey other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SupplyKey key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Arrays.hashCode(bytes);
    }
    return hash;
  }

  /** The key as XML attributes, for messages. */
  @Override
  public String toString() {
    return SupplyField.ALL.stream()
        .filter(field -> get(field) != null)
        .map(field -> field.xmlName() + "=\"" + get(field) + "\"")
        .collect(Collectors.joining(" "));
  }
}
