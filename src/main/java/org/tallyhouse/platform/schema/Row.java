package org.tallyhouse.platform.schema;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One row of an entity, with a value for each field. In a row that was sent as a change, null keeps
 * the stored value and the empty text clears it.
 */
public final class Row {
  private final EntityType type;
  private final @Nullable String[] values;

  /** Uses the array without copying it. It must have a value for each of the type's fields. */
  public Row(EntityType type, @Nullable String[] values) {
    this.type = type;
    this.values = values;
  }

  public static Row of(EntityType type, Function<EntityField, @Nullable String> value) {
    return new Row(type, type.fields().stream().map(value).toArray(String[]::new));
  }

  public EntityType type() {
    return type;
  }

  public @Nullable String get(int index) {
    return values[index];
  }

  /** A field's value, or the empty text if it has none. */
  public String text(String fieldName) {
    return requireNonNullElse(values[type.indexOf(fieldName)], "");
  }

  /** The values that are not null, by their fields' names and in their order. */
  public Map<String, String> named() {
    Map<String, String> named = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null) {
        named.put(type.fields().get(i).name(), values[i]);
      }
    }
    return named;
  }

  /** How many characters its values have together. */
  public int chars() {
    int chars = 0;
    for (String value : values) {
      chars += value == null ? 0 : value.length();
    }
    return chars;
  }

  /** A text that two rows share only if they have the same key. */
  public String key() {
    int[] indexes = type.keyIndexes();
    if (indexes.length == 1) {
      return requireNonNullElse(values[indexes[0]], "");
    }
    StringJoiner key = new StringJoiner("\n");
    for (int index : indexes) {
      key.add(requireNonNullElse(values[index], ""));
    }
    return key.toString();
  }

  /** The key as users see it: its parts that are not empty, joined by slashes. */
  public String label() {
    return key().lines().filter(part -> !part.isEmpty()).collect(Collectors.joining("/"));
  }

  /** The row that results from applying this change to a stored row, or to none. */
  public Row appliedTo(@Nullable Row stored) {
    @Nullable String[] merged = stored == null ? new String[values.length] : stored.values.clone();
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null) {
        merged[i] = values[i].isEmpty() ? null : values[i];
      }
    }
    return new Row(type, merged);
  }

  public boolean hasValuesOf(Row other) {
    return Arrays.equals(values, other.values);
  }
}
