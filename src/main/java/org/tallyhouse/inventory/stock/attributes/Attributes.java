package org.tallyhouse.inventory.stock.attributes;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * The attributes of an element, which are read by name in any letter case. A blank value is the
 * same as an absent one. A bad value is added to a list of problems instead of being thrown, so
 * that all of them can be reported at once.
 */
public final class Attributes {
  public static final String AVAILABILITY_TYPE = "AvailabilityType";

  /** The name that Sterling's adjustInventory has for AvailabilityType. */
  public static final String AVAILABILITY = "Availability";

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> read = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Problem> problems;
  private @Nullable String item;
  private @Nullable Integer line;

  /** Starts empty, and adds what it finds wrong to a list. */
  public Attributes(List<Problem> problems) {
    this.problems = problems;
  }

  /** Adds the attributes of the current element. */
  public Attributes add(XmlReader xml) {
    line = xml.line();
    for (int i = 0; i < xml.attributeCount(); i++) {
      if (!xml.isSchemaHint(i)) {
        add(xml.attributeName(i), xml.attributeValue(i));
      }
    }
    return this;
  }

  public Attributes add(String givenName, String padded) {
    SupplyField field = SupplyField.NAMES.find(givenName);
    String name =
        field != null
            ? field.xmlName()
            : givenName.equalsIgnoreCase(AVAILABILITY) ? AVAILABILITY_TYPE : givenName;
    String value = Text.trim(padded);
    item = field == SupplyField.ITEM_ID ? value : item;
    String before = values.getOrDefault(name, "");
    if (before.isEmpty()) {
      values.put(name, value);
    } else if (!value.isEmpty() && !value.equals(before)) {
      problems.add(Problem.of(item, name, value, givenTwice(before), line));
    }
    return this;
  }

  public static BadValue givenTwice(String other) {
    return new BadValue("is given a second time, after \"" + Text.plain(other, 120) + "\"");
  }

  /** Takes over from an enclosing element whatever is not given here. */
  public Attributes inherit(Attributes outer) {
    outer.values.forEach((name, value) ->
        values.merge(name, value, (own, inherited) -> own.isEmpty() ? inherited : own));
    return this;
  }

  /** Whether an attribute is there, even if blank. */
  public boolean has(String name) {
    return values.containsKey(name);
  }

  public <T> @Nullable T get(String name, Function<String, T> parser) {
    read.add(name);
    String text = values.getOrDefault(name, "");
    try {
      return text.isEmpty() ? null : parser.apply(text);
    } catch (BadValue e) {
      problems.add(Problem.of(item, name, text, e, line));
      return null;
    }
  }

  /** Looks at a value without marking it as read. A bad value gives null and no problem. */
  public <T> @Nullable T peek(String name, Function<String, T> parser) {
    return new Attributes(new ArrayList<>())
        .add(name, values.getOrDefault(name, ""))
        .get(name, parser);
  }

  /** As {@link #get}, and an absent value is a problem too. */
  public <T> @Nullable T require(String name, Function<String, T> parser) {
    if (values.getOrDefault(name, "").isEmpty()) {
      String place = item == null || item.isEmpty() ? "" : "Item " + item + ": ";
      problems.add(new Problem(item, name, null, place + name + " is required.", line));
    }
    return get(name, parser);
  }

  /** Replaces an attribute's text, if it has one. A bad one becomes a problem, and is left out. */
  public void rewrite(String name, UnaryOperator<String> rewriter) {
    if (has(name)) {
      values.put(name, requireNonNullElse(get(name, rewriter), ""));
    }
  }

  /** Takes attributes as read, for a caller that knows their values already. */
  public void ignore(String... names) {
    read.addAll(List.of(names));
  }

  /** The names that nothing has asked for. */
  public List<String> unread() {
    return values.keySet().stream().filter(name -> !read.contains(name)).toList();
  }
}
