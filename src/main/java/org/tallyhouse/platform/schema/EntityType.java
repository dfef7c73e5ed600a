package org.tallyhouse.platform.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The declaration of an entity: its name and its fields, in the order that clients see them. */
public final class EntityType {
  private final String name;
  private final List<Field> fields;
  private final int[] keyIndexes;
  private final Map<String, Integer> indexes = new HashMap<>();

  public EntityType(String name, List<Field> fields) {
    this.name = name;
    this.fields = List.copyOf(fields);
    this.keyIndexes =
        IntStream.range(0, fields.size()).filter(i -> fields.get(i).isKey()).toArray();
    for (int i = 0; i < fields.size(); i++) {
      indexes.put(fields.get(i).name(), i);
      indexes.put(fields.get(i).name().toLowerCase(Locale.ROOT), i);
    }
  }

  public static EntityType of(String name, Field... fields) {
    return new EntityType(name, List.of(fields));
  }

  public String name() {
    return name;
  }

  public List<Field> fields() {
    return fields;
  }

  /** The place of a field that is named in any letter case, or -1. */
  public int indexOf(String fieldName) {
    Integer exact = indexes.get(fieldName);
    return exact != null ? exact : indexes.getOrDefault(fieldName.toLowerCase(Locale.ROOT), -1);
  }

  /** The field by which a row names its parent in this same entity. */
  public Optional<Field> parentField() {
    return fields.stream().filter(field -> name.equals(field.references())).findFirst();
  }

  int[] keyIndexes() {
    return keyIndexes;
  }
}
