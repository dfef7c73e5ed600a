package org.tallyhouse.api;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The values that an agent runs with, as they hold for one rollout version.
 *
 * @param id the criteria id. An agent can have several, say one for each enterprise
 * @param rolloutVersion the version of the server that runs them
 * @param values by name, and normalized: a number is digits, a flag Y or N, and a duration like
 *     PT10S
 */
public record Criteria(String id, long rolloutVersion, Map<String, String> values) {
  public Criteria {
    values = Map.copyOf(values);
  }

  /** An agent's default criteria, from which a unit test starts. */
  public static Criteria defaultsOf(AbstractAgent<?> agent) {
    return new Criteria(
        agent.getAgentId(),
        StageRolloutUtils.getRolloutNumber(),
        Criterion.allOf(agent).stream()
            .collect(Collectors.toMap(Criterion::name, Criterion::defaultValue)));
  }

  /** These criteria with one value changed. */
  public Criteria with(Criterion criterion, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(criterion.name(), value);
    return new Criteria(id, rolloutVersion, changed);
  }

  /** These criteria on a server of another version. */
  public Criteria forVersion(long version) {
    return new Criteria(id, version, values);
  }

  /** A value as text; blank if there is none. */
  public String text(Criterion criterion) {
    String value = values.get(criterion.name());
    if (value == null) {
      throw new IllegalArgumentException(
          criterion.name() + " is not among the agent's getDefaultCriteria()");
    }
    return value;
  }

  public long number(Criterion criterion) {
    return Long.parseLong(text(criterion));
  }

  public boolean flag(Criterion criterion) {
    return text(criterion).equals("Y");
  }

  public Duration duration(Criterion criterion) {
    return Duration.parse(text(criterion));
  }

  /** How many jobs a page should have at most. */
  public int numRecordsToBuffer() {
    String size = text(Criterion.RECORDS_TO_BUFFER);
    return Integer.parseInt(
        size.isEmpty() || size.equals("0") ? Criterion.RECORDS_TO_BUFFER.defaultValue() : size);
  }
}
