package org.tallyhouse.console.pages.errors;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tallyhouse.platform.Problem;

/**
 * A problem with its place in a message.
 *
 * @param marked the text at fault; empty if the problem has no place
 * @param start where that text begins in the message
 */
public record Excerpt(Problem problem, String before, String marked, String after, int start) {
  private static final int CONTEXT = 160;

  /** Points out a problem in a message whose lines end in a line feed alone. */
  static Excerpt of(Problem problem, String xml) {
    int from = lineStart(xml, requireNonNullElse(problem.line(), 1));
    int itemAt =
        problem.item() == null
            ? -1
            : find(xml, from, "ItemID", problem.item()).map(MatchResult::start).orElse(-1);
    // A whole message may be on one line. Then only the item says where the problem is.
    if (itemAt >= 0 && (problem.line() == null || itemAt < lineEnd(xml, from))) {
      from = Math.max(from, xml.lastIndexOf('<', itemAt));
    }
    Optional<MatchResult> attribute =
        problem.attribute() == null || problem.value() == null
            ? Optional.empty()
            : find(xml, from, problem.attribute(), problem.value());
    if (attribute.isEmpty() && problem.line() == null) {
      return new Excerpt(problem, "", "", "", 0);
    }
    int start = attribute.map(MatchResult::start).orElse(from);
    int end =
        Math.min(start + 2 * CONTEXT, attribute.map(MatchResult::end).orElse(lineEnd(xml, from)));
    return new Excerpt(
        problem,
        xml.substring(Math.max(start - CONTEXT, xml.lastIndexOf('\n', start - 1) + 1), start)
            .stripLeading(),
        xml.substring(start, end),
        xml.substring(end, Math.min(end + CONTEXT, lineEnd(xml, end))),
        start);
  }

  /** Points out a problem's row in the text of parked rows, where each begins with its line. */
  static Excerpt ofRow(Problem problem, String rows) {
    Matcher row = Pattern.compile("\n\"?" + problem.line() + "\"?[,;]").matcher(rows);
    if (problem.line() == null || !row.find()) {
      return new Excerpt(problem, "", "", "", 0);
    }
    int start = row.start() + 1;
    int end = Math.min(start + 2 * CONTEXT, lineEnd(rows, start));
    return new Excerpt(problem, "", rows.substring(start, end), "", start);
  }

  private static Optional<MatchResult> find(String xml, int from, String attribute, String value) {
    Matcher match =
        Pattern.compile(
                "(?i:\\b"
                    + Pattern.quote(attribute)
                    + ")\\s{0,9}=\\s{0,9}([\"'])\\s{0,9}"
                    + Pattern.quote(value)
                    + "\\s{0,9}\\1")
            .matcher(xml);
    return match.find(from) ? Optional.of(match.toMatchResult()) : Optional.empty();
  }

  private static int lineStart(String xml, int line) {
    int start = 0;
    for (int i = 1; i < line && lineEnd(xml, start) < xml.length(); i++) {
      start = lineEnd(xml, start) + 1;
    }
    return start;
  }

  private static int lineEnd(String xml, int from) {
    int end = xml.indexOf('\n', from);
    return end < 0 ? xml.length() : end;
  }
}
