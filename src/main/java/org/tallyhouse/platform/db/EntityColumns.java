package org.tallyhouse.platform.db;

import jakarta.persistence.Column;
import jakarta.persistence.Embedded;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns that an entity maps, for a SELECT. A prepared {@code SELECT *} would fail on
 * PostgreSQL as soon as a newer release has added a column.
 */
final class EntityColumns {
  private static final ClassValue<String> LISTS =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> entity) {
          return names(entity).collect(Collectors.joining(", "));
        }
      };

  private EntityColumns() {}

  static String of(Class<?> entity) {
    return LISTS.get(entity);
  }

  private static Stream<String> names(Class<?> type) {
    return Stream.of(type.getDeclaredFields())
        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .flatMap(field ->
            field.isAnnotationPresent(Embedded.class)
                ? names(field.getType())
                : Stream.of(name(field)));
  }

  private static String name(Field field) {
    Column column = field.getAnnotation(Column.class);
    return column == null || column.name().isEmpty() ? field.getName() : column.name();
  }
}
