package org.tallyhouse.platform.schema;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tallyhouse.platform.xml.Names;

/** The declaration of an entity: its name and its fields, in the order that clients see them. */
public final class EntityType {
  private final String name;
  private final List<EntityField> fields;
  private final int[] keyIndexes;
  private final Names<Integer> indexes;

  public EntityType(String name, List<EntityField> fields) {
    this.name = name;
    this.fields = List.copyOf(fields);
    this.keyIndexes =
        IntStream.range(0, fields.size()).filter(i -> fields.get(i).isKey()).toArray();
    this.indexes =
        Names.of(IntStream.range(0, fields.size()).boxed().toList(), i -> fields.get(i).name());
  }

  public static EntityType of(String name, EntityField... fields) {
    return new EntityType(name, List.of(fields));
  }

  public String name() {
    return name;
  }

  public List<EntityField> fields() {
    return fields;
  }

  /** The index of the field with this name in any letter case, or -1 if there is none. */
  public int indexOf(String fieldName) {
    return requireNonNullElse(indexes.find(fieldName), -1);
  }

  /** The field by which a row names its parent in this same entity. */
  public Optional<EntityField> parentField() {
    return fields.stream().filter(field -> name.equals(field.references())).findFirst();
  }

  int[] keyIndexes() {
    return keyIndexes;
  }
}
