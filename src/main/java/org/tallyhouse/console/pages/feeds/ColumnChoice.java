package org.tallyhouse.console.pages.feeds;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.inventory.intake.table.TablePreview;
import org.tallyhouse.platform.values.Text;

/**
 * A heading in a feed's form, and what its column is read as.
 *
 * @param examples its first values in the sample
 * @param target what the form maps it to; empty to go by the heading
 * @param stored what the saved feed maps it to
 * @param unmapped says what becomes of the column if it is not mapped
 */
public record ColumnChoice(
    String heading, String examples, String target, String stored, String unmapped) {
  private static final int EXAMPLES = 3;

  /** The option that is selected. */
  public String option() {
    return target.startsWith(Headings.QUANTITY_AT) ? Headings.QUANTITY_AT : target;
  }

  /** The ship node whose quantities the column holds, if it is such a column. */
  public String node() {
    return target.substring(option().length());
  }

  /**
   * The target that an option stands for. A column of a node's quantities is often named for it.
   */
  static String targetOf(String heading, String option, String node) {
    if (!option.equals(Headings.QUANTITY_AT)) {
      return option;
    }
    return option + (Text.trim(node).isEmpty() ? heading : Text.trim(node));
  }

  /**
   * The sample's headings, followed by the others that the form or the saved feed knows.
   *
   * @param further headings to list although nothing maps them
   */
  static List<ColumnChoice> of(
      TablePreview sample,
      List<String> further,
      Map<String, String> mapped,
      Map<String, String> stored) {
    Set<String> others = new LinkedHashSet<>(further);
    others.addAll(mapped.keySet());
    others.addAll(stored.keySet());
    Set<String> ofSample =
        sample.columns().stream().map(TablePreview.Column::heading).collect(Collectors.toSet());
    others.removeAll(ofSample);
    Map<String, ColumnChoice> choices = new LinkedHashMap<>();
    for (int index = 0; index < sample.columns().size(); index++) {
      TablePreview.Column column = sample.columns().get(index);
      if (!column.heading().isEmpty()) {
        String heading = spelling(column.heading(), others);
        others.remove(heading);
        String target = mapped.getOrDefault(heading, "");
        choices.putIfAbsent(
            heading,
            new ColumnChoice(
                heading,
                examples(sample, index),
                target,
                stored.getOrDefault(heading, ""),
                unmapped(heading, target.isEmpty() && column.attribute() == null)));
      }
    }
    List<ColumnChoice> all = new ArrayList<>(choices.values());
    for (String heading : others) {
      all.add(
          new ColumnChoice(
              heading,
              ofSample.isEmpty() ? "" : "Not in the sample",
              mapped.getOrDefault(heading, ""),
              stored.getOrDefault(heading, ""),
              unmapped(heading, false)));
    }
    return all;
  }

  /** A feed's heading also stands for a file's that differs only in letter case or spacing. */
  private static String spelling(String heading, Set<String> ofFeed) {
    String key = Headings.key(heading);
    return ofFeed.stream().filter(one -> Headings.key(one).equals(key)).findFirst().orElse(heading);
  }

  private static String unmapped(String heading, boolean isPassedOver) {
    String known = Headings.attribute(heading);
    return known == null || isPassedOver ? "Not read" : known + ", by its heading";
  }

  private static String examples(TablePreview sample, int column) {
    return sample.rows().stream()
        .filter(row -> column < row.cells().size())
        .map(row -> Text.plain(Text.trim(row.cells().get(column)), 30))
        .filter(cell -> !cell.isEmpty())
        .distinct()
        .limit(EXAMPLES)
        .collect(Collectors.joining(" · "));
  }
}
