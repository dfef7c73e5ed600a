package org.tallyhouse.agents.criteria;

import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;

/** The rollout versions whose rows a run takes. Rows with no version count as version -1. */
public record VersionRange(long lowest, long highest) {
  public static final long UNSTAMPED = -1;
  public static final VersionRange ALL = new VersionRange(UNSTAMPED, Long.MAX_VALUE);

  public static VersionRange of(Criteria criteria) {
    if (!criteria.flag(Criterion.MULTI_VERSION)) {
      return ALL;
    }
    long version = criteria.rolloutVersion();
    return new VersionRange(criteria.flag(Criterion.BASE_VERSION) ? UNSTAMPED : version, version);
  }

  public boolean contains(VersionRange other) {
    return lowest <= other.lowest && other.highest <= highest;
  }
}
