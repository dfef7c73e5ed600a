package org.tallyhouse.agents;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.values.BadValue;

/**
 * One set of criteria as operators have left it.
 *
 * @param triggers how often it has been triggered
 * @param saved the values that they have saved, by rollout version and name
 */
record StoredCriteria(
    String id,
    String agentId,
    boolean paused,
    long triggers,
    Instant changedAt,
    Map<Long, Map<String, String>> saved) {

  /** Stands in for a version where something holds for all of them. */
  static final long EVERY_VERSION = -1;

  static String checkId(String id) {
    if (!id.matches("[A-Za-z0-9][\\w.-]{0,99}")) {
      throw new BadValue("must be up to 100 letters, digits, dots, hyphens and underscores");
    }
    return id;
  }

  /** The values saved for all versions, with one version's overrides. */
  Map<String, String> savedFor(long version) {
    Map<String, String> values = new HashMap<>(saved.getOrDefault(EVERY_VERSION, Map.of()));
    values.putAll(saved.getOrDefault(version, Map.of()));
    return values;
  }

  /**
   * What a server of some version runs with.
   *
   * @throws Refusal if a saved value does not fit, as after an agent has changed
   */
  Criteria criteria(AbstractAgent<?> agent, long version) {
    return new CriteriaRules(agent).read(id, version, savedFor(version));
  }
}
