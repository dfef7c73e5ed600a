package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;

/**
 * What identifies a supply within its ship node: the values of all {@link SupplyField}s, joined by
 * a character that no value holds, in UTF-8. Keys sort by item.
 */
@Exported
public final class SupplyKey implements Comparable<SupplyKey> {
  private static final char SEPARATOR = 0x1F;
  private static final String[] STANDARDS =
      SupplyField.ALL.stream().map(SupplyField::standard).toArray(String[]::new);

  private final byte[] bytes;

  /** Takes the array as its own. */
  public SupplyKey(byte[] bytes) {
    this.bytes = bytes;
  }

  /**
   * The key of parsed values, by their fields' positions. Null and empty are the field's standard,
   * and values past the last field do not count.
   */
  public static SupplyKey of(@Nullable String[] values) {
    StringBuilder text = new StringBuilder(96);
    int separators = 0;
    for (int i = 0; i < Math.min(values.length, STANDARDS.length); i++) {
      String given = values[i];
      String value = given == null || given.isEmpty() ? STANDARDS[i] : given;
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
    int start = 0;
    for (int i = 0; i < field.position() && start < bytes.length; i++) {
      start = end(start) + 1;
    }
    int end = end(start);
    return end <= start ? null : new String(bytes, start, end - start, UTF_8);
  }

  public String organization() {
    return requireNonNull(get(SupplyField.ORGANIZATION));
  }

  public String supplyType() {
    return requireNonNull(get(SupplyField.SUPPLY_TYPE));
  }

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
    return Arrays.hashCode(bytes);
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
