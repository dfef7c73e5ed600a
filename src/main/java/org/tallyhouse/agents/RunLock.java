package org.tallyhouse.agents;

import java.util.regex.Pattern;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.db.LockRange;
import org.tallyhouse.platform.values.Text;

/**
 * What a run locks: its lock parameters, for the versions whose rows it takes. The lock's name says
 * both, so runs that could meet on a row exclude each other by what they really hold, even while
 * criteria change and servers come and go.
 */
record RunLock(String parameters, VersionRange versions) {
  /** What {@link AbstractAgent} appends to ask for a lock of each version's own. */
  private static final Pattern PER_VERSION = Pattern.compile("\\[version \\d+]");

  static RunLock of(String lockParameters, Criteria criteria) {
    String common = PER_VERSION.matcher(lockParameters).replaceAll("");
    return new RunLock(
        Text.plain(common, 400),
        common.equals(lockParameters) ? VersionRange.ALL : VersionRange.of(criteria));
  }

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
