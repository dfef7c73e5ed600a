package org.tallyhouse.inventory.intake.receive;

import java.lang.reflect.RecordComponent;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.values.Dates;

/** Compares messages by what they say, however it is spelled, encoded or ordered. */
final class MessageContent {
  /** Marks the way in which a stored digest was made. */
  private static final String DIGEST_VERSION = "1:";

  private MessageContent() {}

  /** A message with problems has no reliable meaning, so only its bytes can be compared. */
  static boolean same(StockMessage one, StockMessage other) {
    if (!one.problems().isEmpty() || !other.problems().isEmpty()) {
      return Arrays.equals(one.body().bytes(), other.body().bytes());
    }
    return digest(one.header()).equals(digest(other.header()))
        && sameSupplies(one.items().bytes(), other.items().bytes());
  }

  /** Whether two packed {@link ItemBlock}s list the same supplies, in any order. */
  static boolean sameSupplies(byte[] one, byte[] other) {
    return Arrays.equals(one, other) || occurrences(one).equals(occurrences(other));
  }

  private static Map<Supply, Long> occurrences(byte[] block) {
    return ItemBlock.read(block).stream()
        .flatMap(item -> item.supplies().stream())
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
  }

  /**
   * A digest of the values that a header gives, by name. Absent values are left out, so stored
   * digests stay valid when {@link Header} gains a component.
   */
  static String digest(Header header) {
    Map<String, String> given = new TreeMap<>();
    for (RecordComponent component : Header.class.getRecordComponents()) {
      Object value = value(header, component);
      if (value != null) {
        given.put(component.getName(), text(value));
      }
    }
    return DIGEST_VERSION + DigestUtils.sha256Hex(given.toString()).substring(0, 32);
  }

  /** Whether a stored digest can be compared with those that {@link #digest} makes. */
  static boolean isComparable(@Nullable String storedDigest) {
    return storedDigest != null && storedDigest.startsWith(DIGEST_VERSION);
  }

  private static @Nullable Object value(Header header, RecordComponent component) {
    try {
      return component.getAccessor().invoke(header);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String text(Object value) {
    if (value instanceof Dates.Written time) {
      return time.offset() == null ? time.iso() : time.at(ZoneOffset.UTC).toString();
    }
    return value.toString();
  }
}
