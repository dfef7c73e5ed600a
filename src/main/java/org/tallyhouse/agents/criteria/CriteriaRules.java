package org.tallyhouse.agents.criteria;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Durations;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/** Reads the criteria of one agent as operators type them, and refuses what does not fit. */
public final class CriteriaRules {
  private static final int LONGEST_VALUE = 4000;
  private static final List<Criterion> NEVER_ZERO =
      List.of(Criterion.RETRY_DELAY, Criterion.JOB_TIME_LIMIT, Criterion.NODE_LOCK_LIMIT);

  private final List<Criterion> declared;

  public CriteriaRules(AbstractAgent<?> agent) {
    this.declared = Criterion.allOf(agent);
  }

  /** Finds a criterion by a name in any letter case, and returns the agent's spelling of it. */
  public String name(String typed) {
    List<String> names = declared.stream().map(Criterion::name).toList();
    return names.stream()
        .filter(Text.trim(typed)::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() ->
            Refusal.invalid(
                "The agent has no criterion %s. It has %s."
                    .formatted(Text.plain(typed, 100), String.join(", ", names))));
  }

  /** Every criterion as it was saved, or else with its default. */
  public Map<String, String> shown(Map<String, String> saved) {
    Map<String, String> values = new LinkedHashMap<>();
    declared.forEach(c -> values.put(c.name(), saved.getOrDefault(c.name(), c.defaultValue())));
    return values;
  }

  /** Reads saved values as criteria, or throws a refusal that lists all their problems. */
  public Criteria read(String id, long version, Map<String, String> saved) {
    Map<String, String> values = new HashMap<>();
    List<Problem> problems = new ArrayList<>();
    for (Criterion criterion : declared) {
      String text = saved.getOrDefault(criterion.name(), criterion.defaultValue());
      try {
        values.put(criterion.name(), normalize(criterion, text));
      } catch (BadValue e) {
        problems.add(Problem.of(null, criterion.name(), text, e, null));
      }
    }
    if (!problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
    return new Criteria(id, Math.max(0, version), values);
  }

  private static String normalize(Criterion criterion, String typed) {
    String text = Text.identifier(typed, LONGEST_VALUE);
    if (text.isEmpty() && criterion.kind() != Criterion.Kind.TEXT) {
      text = is(criterion, Criterion.RECORDS_TO_BUFFER) ? "0" : criterion.defaultValue();
    }
    if (is(criterion, Criterion.CRON) && !text.isEmpty()) {
      CronSchedule.check(text);
    }
    return switch (criterion.kind()) {
      case TEXT -> text;
      case NUMBER -> Long.toString(Numbers.whole(text, criterion.least(), criterion.most()));
      case FLAG -> Flags.parse(text) ? "Y" : "N";
      case DURATION ->
          (NEVER_ZERO.stream().anyMatch(builtIn -> is(criterion, builtIn))
                  ? Durations.positive(text)
                  : Durations.parse(text))
              .toString();
    };
  }

  private static boolean is(Criterion criterion, Criterion builtIn) {
    return criterion.name().equals(builtIn.name());
  }
}
