package org.tallyhouse.agents.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class VersionRulesTest {

  private static final class PlainAgent extends AbstractAgent<String> {
    @Override
    public List<String> getJobs(AgentContext context, Criteria criteria, String lastJob) {
      return List.of();
    }

    @Override
    public void executeJob(AgentContext context, String job) {}

    @Override
    public String getJobKey(String job) {
      return job;
    }

    String clause(Criteria criteria, boolean and, String column) {
      QueryBuilder query = new QueryBuilder("WHERE");
      appendRolloutVersionToQueryBuilder(criteria, query, and, column);
      return query.sql();
    }

    RunLock lock(Criteria criteria) {
      return RunLock.of(appendRolloutVersion(getLockParameters(criteria)), criteria);
    }
  }

  private final PlainAgent agent = new PlainAgent();
  private final Leases leases =
      new Leases(TestDatabase.shared(), new Workers(Thread::new), new Settings(_ -> null));

  /** Whether the database refuses the second lock while the first is held. */
  private boolean excludes(RunLock first, RunLock second) {
    Leases.Lease held = leases.acquire(first.name(), first.range()).orElseThrow();
    try (held) {
      Optional<Leases.Lease> taken = leases.acquire(second.name(), second.range());
      taken.ifPresent(Leases.Lease::close);
      return taken.isEmpty();
    }
  }

  private Criteria criteria(long version, String support, String base) {
    return Criteria.defaultsOf(agent)
        .forVersion(version)
        .with(Criterion.MULTI_VERSION, support)
        .with(Criterion.BASE_VERSION, base);
  }

  @Test
  void clauseFollowsTheCriteria() {
    assertThat(agent.clause(criteria(95101, "Y", "Y"), true, "ROLLOUT_VERSION"))
        .isEqualTo("WHERE AND (ROLLOUT_VERSION<=95101 OR ROLLOUT_VERSION IS NULL)");
    assertThat(agent.clause(criteria(95101, "Y", "N"), false, "o.STAMP"))
        .isEqualTo("WHERE (o.STAMP=95101)");
    assertThat(agent.clause(criteria(95101, "N", "N"), true, "STAMP")).isEqualTo("WHERE");
    assertThatThrownBy(() -> agent.clause(criteria(1, "Y", "Y"), true, "a b"))
        .hasMessageContaining("not the name of a column");
  }

  @Test
  void locksExcludeEachOtherExactlyWhenSomeRowIsOfBoth() {
    List<Long> stamps = List.of(-1L, 0L, 1L, 2L, Long.MAX_VALUE);
    List<Criteria> all =
        stamps.stream()
            .skip(1)
            .flatMap(v ->
                Stream.of("YY", "YN", "NY", "NN")
                    .map(f -> criteria(v, f.substring(0, 1), f.substring(1))))
            .toList();
    for (Criteria one : all) {
      for (Criteria other : all) {
        assertThat(excludes(agent.lock(one), agent.lock(other)))
            .as("%s and %s", agent.lock(one).name(), agent.lock(other).name())
            .isEqualTo(stamps.stream().anyMatch(row -> takes(one, row) && takes(other, row)));
      }
    }
  }

  private static boolean takes(Criteria criteria, long stamp) {
    return !criteria.flag(Criterion.MULTI_VERSION)
        || stamp == criteria.rolloutVersion()
        || (criteria.flag(Criterion.BASE_VERSION) && stamp < criteria.rolloutVersion());
  }

  @Test
  void lockWithoutAVersionIsForAllOfThemAndOtherLocksAreApart() {
    RunLock lock = RunLock.of("PLAIN", criteria(1, "Y", "N"));

    assertThat(excludes(lock, agent.lock(criteria(2, "Y", "N")))).isTrue();
    assertThat(excludes(lock, RunLock.of("PLAIN_2", criteria(1, "Y", "N")))).isFalse();
    Leases.Lease plain = leases.acquire("PLAIN").orElseThrow();
    try (plain) {
      assertThat(excludes(lock, RunLock.of("OTHER", criteria(1, "Y", "N")))).isFalse();
    }
  }
}
