package org.tallyhouse.platform.schema;

import org.jspecify.annotations.Nullable;

/**
 * One field of an entity.
 *
 * @param references the entity whose key it holds, if any
 * @param standard the value that stands for a blank one, if any
 */
public record Field(
    String name,
    FieldType type,
    boolean isKey,
    boolean isRequired,
    @Nullable String references,
    @Nullable String standard) {

  public static Field key(String name, FieldType type) {
    return new Field(name, type, true, true, null, null);
  }

  public static Field required(String name, FieldType type) {
    return new Field(name, type, false, true, null, null);
  }

  public static Field optional(String name, FieldType type) {
    return new Field(name, type, false, false, null, null);
  }

  public Field referringTo(String entity) {
    return new Field(name, type, isKey, isRequired, entity, standard);
  }
}
