package org.tallyhouse.agents.criteria;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.values.BadValue;

/**
 * One set of criteria as it is stored, with the values that operators have saved.
 *
 * @param triggers how often it has been triggered
 * @param saved the saved values, by rollout version and name
 */
public record StoredCriteria(
    String id,
    String agentId,
    boolean paused,
    long triggers,
    Instant changedAt,
    Map<Long, Map<String, String>> saved) {

  /** Takes the place of a version in a value or schedule that applies to all versions. */
  public static final long EVERY_VERSION = -1;

  public static String checkId(String id) {
    if (!id.matches("[A-Za-z0-9][\\w.-]{0,99}")) {
      throw new BadValue("must be up to 100 letters, digits, dots, hyphens and underscores");
    }
    return id;
  }

  /** The values saved for all versions, with one version's overrides. */
  public Map<String, String> savedFor(long version) {
    Map<String, String> values = new HashMap<>(saved.getOrDefault(EVERY_VERSION, Map.of()));
    values.putAll(saved.getOrDefault(version, Map.of()));
    return values;
  }

  /**
   * The criteria that a server of the given rollout version runs with.
   *
   * @throws Refusal if a saved value is not valid, which can happen after the agent was updated
   */
  public Criteria criteria(AbstractAgent<?> agent, long version) {
    return new CriteriaRules(agent).read(id, version, savedFor(version));
  }
}
