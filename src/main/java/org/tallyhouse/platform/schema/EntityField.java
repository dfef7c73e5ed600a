package org.tallyhouse.platform.schema;

import org.jspecify.annotations.Nullable;

/**
 * One field of an entity.
 *
 * @param references the name of the entity whose key this field holds, if it is a reference
 * @param defaultValue the value that is used if the field is blank or omitted, if there is one
 */
public record EntityField(
    String name,
    FieldType type,
    boolean isKey,
    boolean isRequired,
    @Nullable String references,
    @Nullable String defaultValue) {

  public static EntityField key(String name, FieldType type) {
    return new EntityField(name, type, true, true, null, null);
  }

  public static EntityField required(String name, FieldType type) {
    return new EntityField(name, type, false, true, null, null);
  }

  public static EntityField optional(String name, FieldType type) {
    return new EntityField(name, type, false, false, null, null);
  }

  public EntityField referringTo(String entity) {
    return new EntityField(name, type, isKey, isRequired, entity, defaultValue);
  }
}
