package org.tallyhouse.staging.soap.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.staging.transaction.ProcessingStatus;

/** The published WSDL: its template, filled in from the entities' declarations. */
public final class Wsdl {
  private static final String TEMPLATE = resource("StagingTablesService.wsdl");
  private static final Pattern REPEATED =
      Pattern.compile(" *<!-- each (\\w+) -->\\R(.*?) *<!-- end \\1 -->\\R", Pattern.DOTALL);

  private Wsdl() {}

  /** The WSDL of a server whose address, up to the path of the endpoints, is {@code root}. */
  public static String of(List<EntityType> entities, String root) {
    List<String> operations = Contract.operations(entities.stream().map(EntityType::name).toList());
    List<String> statuses =
        Stream.of(ProcessingStatus.values()).map(ProcessingStatus::label).toList();
    List<String> outcomes = Stream.of(RowOutcome.values()).map(RowOutcome::label).toList();
    String wsdl = repeat(TEMPLATE, "entity", entities, Wsdl::entity);
    wsdl =
        repeat(wsdl, "operation", operations, (part, name) -> part.replace("${operation}", name));
    wsdl = repeat(wsdl, "status", statuses, (part, name) -> part.replace("${status}", name));
    wsdl = repeat(wsdl, "outcome", outcomes, (part, name) -> part.replace("${outcome}", name));
    return wsdl.replace("${action}", Contract.ACTION).replace("${root}", Markup.escaped(root));
  }

  private static String entity(String part, EntityType type) {
    return repeat(part, "field", type.fields(), Wsdl::field).replace("${entity}", type.name());
  }

  private static String field(String part, EntityField field) {
    String type =
        switch (field.type().kind()) {
          case TEXT -> "string";
          case DECIMAL -> "decimal";
          case FLAG -> "boolean";
          case DATE -> "date";
          case DATE_TIME -> "dateTime";
        };
    return part.replace("${field}", field.name()).replace("${type}", type);
  }

  /** Repeats each part of a template between "each name" and "end name" once for each item. */
  private static <T> String repeat(
      String template, String name, List<T> items, BiFunction<String, T, String> fill) {
    return REPEATED
        .matcher(template)
        .replaceAll(part ->
            Matcher.quoteReplacement(
                part.group(1).equals(name)
                    ? items.stream()
                        .map(item -> fill.apply(part.group(2), item))
                        .collect(Collectors.joining())
                    : part.group()));
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString("soap/" + name, UTF_8, Wsdl.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
