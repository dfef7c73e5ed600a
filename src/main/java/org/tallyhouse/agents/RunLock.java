package org.tallyhouse.agents;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.values.Text;

/**
 * What a run locks: its lock parameters, for the versions whose rows it takes. The lock's name says
 * both, so runs that could meet on a row exclude each other by what they really hold, even while
 * criteria change and servers come and go.
 */
record RunLock(String parameters, VersionRange versions) {
  /** What {@link AbstractAgent} appends to ask for a lock of each version's own. */
  private static final Pattern PER_VERSION = Pattern.compile("\\[version \\d+]");

  private static final Pattern NAME =
      Pattern.compile("agent (.*) \\((?:all versions|version (up to )?(\\d+))\\)", Pattern.DOTALL);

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

  boolean excludes(String otherName) {
    Matcher other = NAME.matcher(otherName);
    if (!other.matches() || !other.group(1).equals(parameters)) {
      return false;
    }
    if (other.group(3) == null) {
      return true;
    }
    long highest = Long.parseLong(other.group(3));
    long lowest = other.group(2) == null ? highest : VersionRange.UNSTAMPED;
    return versions.overlaps(new VersionRange(lowest, highest));
  }
}
