package org.tallyhouse.agents.run;

import java.util.regex.Pattern;
import org.tallyhouse.agents.criteria.VersionRange;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.db.LockRange;
import org.tallyhouse.platform.values.Text;

/**
 * What a run locks: the agent's lock parameters, for the rollout versions whose rows it takes. Two
 * runs exclude each other if their parameters are equal and their versions overlap. The versions
 * are stored with the lock, so this holds even if the criteria change while it is held.
 */
record RunLock(String parameters, VersionRange versions) {
  /** The mark that {@link AbstractAgent} appends to lock parameters, to lock each version apart. */
  private static final Pattern PER_VERSION = Pattern.compile("\\[version \\d+]");

  static RunLock of(String lockParameters, Criteria criteria) {
    String common = PER_VERSION.matcher(lockParameters).replaceAll("");
    return new RunLock(
        Text.plain(common, 400),
        common.equals(lockParameters) ? VersionRange.ALL : VersionRange.of(criteria));
  }

  /** The name that operators see. */
  String name() {
    String upTo = versions.lowest() == VersionRange.UNSTAMPED ? "up to " : "";
    return "agent %s (%s)"
        .formatted(
            parameters,
            versions.equals(VersionRange.ALL)
                ? "all versions"
                : "version " + upTo + versions.highest());
  }

  LockRange range() {
    return new LockRange(parameters, versions.lowest(), versions.highest());
  }
}
