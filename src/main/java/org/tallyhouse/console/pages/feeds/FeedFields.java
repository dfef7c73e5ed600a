package org.tallyhouse.console.pages.feeds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.feed.StockFeed;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Text;

/**
 * A feed's settings as the fields of its form. Each default and each column is a field of its own,
 * so that a form can save just those that its user has changed.
 */
final class FeedFields {
  private static final String DEFAULT = "default ";
  private static final String COLUMN = "column ";
  private static final String SKIP_VALUES = "skip values";
  private static final String SKIP_BLANK = "blank cells";

  private static final List<String> FLAGS = List.of("ApplyDifferences", "CompleteInventoryFlag");

  /** The defaults that the form does not show at first. */
  static final List<String> FURTHER_DEFAULTS =
      Headings.ATTRIBUTES.stream()
          .filter(name -> !FLAGS.contains(name))
          .filter(name -> !Set.of("ShipNode", "InventoryOrganizationCode").contains(name))
          .filter(name ->
              !Set.of(Headings.ITEM, "YantraMessageGroupID", "SnapshotTime", "PublishedTime")
                  .contains(name))
          .toList();

  /** The names of all fields but those of columns. */
  static final List<String> SETTINGS =
      Stream.concat(
              Stream.of(
                  "user",
                  "decimal mark",
                  "date order",
                  "encoding",
                  "sheet",
                  SKIP_VALUES,
                  SKIP_BLANK),
              Headings.ATTRIBUTES.stream().map(name -> DEFAULT + name))
          .toList();

  /** The fields that are not blank. */
  private final Map<String, String> values = new TreeMap<>();

  static FeedFields of(StockFeed feed) {
    FeedFields fields = new FeedFields();
    fields.put("user", feed.user());
    fields.put("decimal mark", feed.decimalMark());
    fields.put("date order", feed.dateOrder());
    fields.put("encoding", feed.encoding());
    fields.put("sheet", feed.sheet());
    List<String> skipValues = requireNonNull(feed.skipValues());
    fields.put(SKIP_VALUES, String.join("\n", skipValues));
    fields.put(SKIP_BLANK, skipValues.contains("") ? "skip" : "");
    requireNonNull(feed.defaults())
        .forEach((name, value) ->
            fields.put(DEFAULT + name, FLAGS.contains(name) ? yesOrNo(value) : value));
    requireNonNull(feed.columns()).forEach(fields::putColumn);
    return fields;
  }

  private static String yesOrNo(String flag) {
    return Flags.parse(flag) ? "Y" : "N";
  }

  String get(String name) {
    return values.getOrDefault(name, "");
  }

  /** Sets a field. Padding and blank lines are dropped, since they are no change. */
  void put(String name, @Nullable String text) {
    String value =
        requireNonNullElse(text, "")
            .lines()
            .map(Text::trim)
            .filter(line -> !line.isEmpty())
            .collect(Collectors.joining("\n"));
    values.compute(name, (_, _) -> value.isEmpty() ? null : value);
  }

  void putColumn(String heading, String target) {
    put(COLUMN + heading, target);
  }

  /** The attribute of each heading that has one. */
  Map<String, String> columns() {
    return startingWith(COLUMN);
  }

  private Map<String, String> startingWith(String prefix) {
    Map<String, String> found = new TreeMap<>();
    values.forEach((name, value) -> {
      if (name.startsWith(prefix)) {
        found.put(name.substring(prefix.length()), value);
      }
    });
    return found;
  }

  /** These stored fields with the edits that a user has made to the ones that a page showed. */
  FeedFields edited(FeedFields shown, FeedFields typed) {
    FeedFields result = new FeedFields();
    result.values.putAll(values);
    typed.differences(shown).forEach(name -> result.put(name, typed.get(name)));
    return result;
  }

  /**
   * Describes each edit that would replace what someone else has stored since the page was shown.
   */
  List<String> conflicts(FeedFields shown, FeedFields typed) {
    return typed.differences(shown).stream()
        .filter(name -> !get(name).equals(shown.get(name)) && !get(name).equals(typed.get(name)))
        .map(name -> "%s is now \"%s\"".formatted(name, Text.plain(get(name), 100)))
        .toList();
  }

  private List<String> differences(FeedFields other) {
    Set<String> names = new TreeSet<>(values.keySet());
    names.addAll(other.values.keySet());
    return names.stream().filter(name -> !get(name).equals(other.get(name))).toList();
  }

  /**
   * The change that turns stored fields into these. It leaves out each setting that is the same.
   * That matters for the user, whom naming again would bind anew.
   */
  StockFeed changeFrom(FeedFields stored) {
    Map<String, String> defaults = startingWith(DEFAULT);
    return new StockFeed(
        null,
        changed("user", stored),
        defaults.equals(stored.startingWith(DEFAULT)) ? null : defaults,
        columns().equals(stored.columns()) ? null : columns(),
        changed("decimal mark", stored),
        changed("date order", stored),
        changed("encoding", stored),
        skipValues().equals(stored.skipValues()) ? null : skipValues(),
        changed("sheet", stored));
  }

  private @Nullable String changed(String name, FeedFields stored) {
    return get(name).equals(stored.get(name)) ? null : get(name);
  }

  private List<String> skipValues() {
    List<String> all = new ArrayList<>(get(SKIP_VALUES).lines().toList());
    if (!get(SKIP_BLANK).isEmpty()) {
      all.add("");
    }
    return all;
  }
}
