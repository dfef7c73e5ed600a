package org.tallyhouse.platform.schema;

import org.jspecify.annotations.Nullable;

/**
 * One field of an entity.
 *
 * @param references the entity whose key it holds, if any
 * @param defaultValue the value that stands for a blank one, if any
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
