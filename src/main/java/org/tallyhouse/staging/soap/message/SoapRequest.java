package org.tallyhouse.staging.soap.message;

import static java.util.Objects.requireNonNullElse;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.staging.rows.SentRow;
import org.tallyhouse.staging.soap.contract.Contract;

/** The wrapper element of any request. Its parameters may come in any order and letter case. */
@XmlType(namespace = Contract.NAMESPACE)
@XmlAccessorType(XmlAccessType.FIELD)
public class SoapRequest {
  public static final String ROWS = "Rows";

  @XmlAnyElement(ParameterReader.class)
  List<Object> parameters = new ArrayList<>();

  /** Refuses the call if it has a parameter other than these, or has one of them twice. */
  public void expect(String... names) {
    Set<String> left = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    left.addAll(List.of(names));
    for (Parameter parameter : all().toList()) {
      if (!left.remove(parameter.name())) {
        throw Refusal.invalid(
            "The parameter %s is unknown or repeated; this call takes %s."
                .formatted(Text.plain(parameter.name(), 60), String.join(", ", names)));
      }
    }
  }

  /** A parameter's text, or null if it is absent, nil or blank. */
  public @Nullable String text(String name) {
    return value(name, text -> text);
  }

  public <T> @Nullable T value(String name, Function<String, T> parser) {
    Optional<Parameter> parameter = find(name);
    if (parameter.isPresent() && !parameter.get().rows().isEmpty()) {
      throw Refusal.invalid(name + " holds elements; it takes only text.");
    }
    return Refusal.parameter(name, parameter.map(Parameter::text).orElse(null), parser);
  }

  /** A whole number, which is 0 if it is absent. */
  public int number(String name, int most) {
    return requireNonNullElse(value(name, text -> Numbers.whole(text, 0, most)), 0L).intValue();
  }

  public List<SentRow> rows() {
    return find(ROWS)
        .filter(rows -> rows.text().isEmpty())
        .orElseThrow(() -> Refusal.invalid("Rows is required, with one element for each row."))
        .rows();
  }

  private Optional<Parameter> find(String name) {
    return all().filter(parameter -> parameter.name().equalsIgnoreCase(name)).findFirst();
  }

  private Stream<Parameter> all() {
    return parameters.stream().map(Parameter.class::cast);
  }
}
