package org.tallyhouse.staging.entities;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;

class EntityReferenceTest {
  private static final String INTRODUCTION =
      """
      # The entities of StagingTablesService

      These are listed in the order of their import. [Bulk import and export](staging.md) says how to send
      them. Lengths are in characters, and padding is removed. An order line or a payment needs its order.
      """;

  private final List<EntityType> types =
      new Entities(null, null, null, new SupplyEntity(null, null, null, null)).types();

  @Test
  void referenceInTheDocsFollowsFromTheDeclarations() throws IOException {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (EntityType type : types) {
      page.append("\n## ")
          .append(type.name())
          .append("\n\n| Field | Type | Rules |\n|---|---|---|\n");
      for (EntityField field : type.fields()) {
        page.append(
            "| %s | %s | %s |\n".formatted(field.name(), field.type().limits(), rules(field)));
      }
    }
    Path fresh = Files.writeString(Path.of("target/staging-entities.md"), page);

    assertThat(Path.of("docs/staging-entities.md"))
        .as("Copy %s over it", fresh)
        .hasSameTextualContentAs(fresh);
  }

  @Test
  void eachEntityComesAfterThoseThatItRefersTo() {
    List<String> soFar = new ArrayList<>();
    for (EntityType type : types) {
      soFar.add(type.name());
      assertThat(soFar)
          .containsAll(
              type.fields().stream()
                  .map(EntityField::references)
                  .filter(Objects::nonNull)
                  .toList());
    }
  }

  private static String rules(EntityField field) {
    return Stream.of(
            field.isKey() ? "key" : null,
            field.isRequired() ? "required" : null,
            field.references() == null ? null : "refers to " + field.references(),
            field.defaultValue() == null ? null : field.defaultValue() + " if blank or omitted")
        .filter(Objects::nonNull)
        .collect(Collectors.joining(", "));
  }
}
