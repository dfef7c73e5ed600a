package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.schedule.Wakeups;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.testing.TestClock;

@Tag("database")
class CriteriaTest {
  private static final Criterion ENTERPRISE = Criterion.text("EnterpriseCode", "");

  private final TestClock clock = new TestClock();
  private final Wakeups wakeups = new Wakeups();
  private final RowAgent agent =
      new RowAgent() {
        @Override
        public List<Criterion> getDefaultCriteria() {
          return List.of(ENTERPRISE, Criterion.INTERVAL.withDefault("0"));
        }

        @Override
        public void checkCriteria(Criteria criteria) {
          if (criteria.text(ENTERPRISE).equals("SERIAL")
              && criteria.number(Criterion.THREADS) > 1) {
            throw new IllegalArgumentException("SERIAL takes one thread.");
          }
        }
      };
  private final AgentRig rig = agent.rig().version(7).clock(clock).wakeups(wakeups).start();

  @AfterEach
  void stop() {
    rig.close();
  }

  private Map<String, String> change(Long version, String... namesAndValues) {
    return rig.editor().change(Caller.SYSTEM, agent.id, version, AgentRig.map(namesAndValues));
  }

  private Criteria inForce() {
    return agent.database.get(tx -> CriteriaTable.get(tx, agent.id)).criteria(agent, 7);
  }

  private void awaitRuns(int count) {
    AgentRig.until(
        () -> rig.runs(agent.id).stream().filter(run -> run.endedAt() != null).count() == count);
  }

  @Test
  void badValuesAreRefusedByNameAndNothingIsSaved() {
    Map<String, String> before = rig.editor().values(agent.id, null);
    for (String bad :
        List.of(
            "Threads=0",
            "Threads=many",
            "NumRecordsToBuffer=-1",
            "JobsPerTransaction=1.5",
            "ScheduleTriggerTimeInterval=10s",
            "ScheduleTriggerCron=61 * * * *",
            "ScheduleTriggerCron=0 0 30 2 *",
            "ScheduleTriggerCron=0 0 2 * * ?",
            "ScheduleTriggerCron=*/0 , - / *",
            "RetryDelay=0",
            "IsBaseVersion=maybe",
            "EnterpriseCode=a\0b",
            "EnterpriseCode=" + "x".repeat(4001),
            "Treads=2")) {
      String[] pair = bad.split("=", 2);
      assertThatThrownBy(() -> change(null, "MaxTries", "3", pair[0], pair[1]))
          .as(bad)
          .isInstanceOf(Refusal.class)
          .hasMessageContaining(pair[0]);
    }
    assertThat(rig.editor().values(agent.id, null)).isEqualTo(before);
  }

  @Test
  void valuesAreShownAsTypedAndReadInOneSpelling() {
    assertThat(change(null, "isbaseversion", " no ", "RetryDelay", "2", "Threads", ""))
        .contains(entry("IsBaseVersion", "no"), entry("RetryDelay", "2"));

    assertThat(inForce().values())
        .contains(entry("IsBaseVersion", "N"), entry("RetryDelay", "PT2M"), entry("Threads", "1"));
    for (String none : List.of("", "0", "00")) {
      change(null, "NumRecordsToBuffer", none);
      assertThat(inForce().numRecordsToBuffer()).isEqualTo(5000);
    }
  }

  @Test
  void versionOverridesWhatItNamesUntilTheOverrideIsRemoved() {
    change(7L, "Threads", "3");
    change(null, "Threads", "2", "EnterpriseCode", "ACME");

    assertThat(inForce().values()).contains(entry("Threads", "3"), entry("EnterpriseCode", "ACME"));
    assertThat(rig.editor().values(agent.id, 8L)).containsEntry("Threads", "2");
    assertThatThrownBy(() -> change(null, "Threads", "1", "EnterpriseCode", "SERIAL"))
        .hasMessage("SERIAL takes one thread.");
    assertThat(change(7L, "Threads", null)).containsEntry("Threads", "2");
  }

  @Test
  void furtherCriteriaRunOnTheirOwn() {
    List<String> seen = new CopyOnWriteArrayList<>();
    agent.add(1, 0L).before = (context, _) -> seen.add(context.criteria().text(ENTERPRISE));
    String id = agent.id + "_ACME";
    rig.editor().add(Caller.SYSTEM, id, agent.id, Map.of("EnterpriseCode", "ACME"));
    rig.run(id);

    assertThat(seen).containsExactly("ACME");
    assertThat(rig.runs(agent.id)).isEmpty();
    assertThatThrownBy(() -> rig.editor().add(Caller.SYSTEM, id, agent.id, Map.of()))
        .hasMessageContaining("is taken");
    assertThatThrownBy(() -> rig.editor().remove(Caller.SYSTEM, agent.id))
        .hasMessageContaining("pause them");
    rig.editor().remove(Caller.SYSTEM, id);
    assertThatThrownBy(() -> rig.reports().status(id)).hasMessageContaining("no agent");
  }

  @Test
  void intervalStartsOneRunHoweverManyWereMissed() {
    change(null, "ScheduleTriggerTimeInterval", "60");
    rig.ticking();
    awaitRuns(1);
    clock.advance(Duration.ofHours(5));
    awaitRuns(2);

    Instant start = rig.runs(agent.id).getFirst().startedAt().truncatedTo(ChronoUnit.SECONDS);
    assertThat(rig.reports().status(agent.id).nextRun()).isEqualTo(start.plusSeconds(3600));
  }

  @Test
  void cronScheduleWaitsForItsTimeAndOutranksTheInterval() {
    change(null, "ScheduleTriggerCron", "30 2 1 jan *", "ScheduleTriggerTimeInterval", "1");
    Instant first = rig.ticking().reports().status(agent.id).nextRun();
    assertThat(first.toString()).endsWith("-01-01T02:30:00Z");
    assertThat(rig.runs(agent.id)).isEmpty();

    clock.advance(Duration.between(clock.instant(), first));
    awaitRuns(1);
    assertThat(rig.reports().status(agent.id).nextRun())
        .isEqualTo(first.atZone(ZoneOffset.UTC).plusYears(1).toInstant());
  }

  @Test
  void wakeupDuringARunStartsAnother() {
    Gate gate = new Gate();
    agent.add(1, 0L).before = (_, _) -> gate.pass();
    agent.database.run(tx -> wakeups.afterCommit(tx, agent.id));
    gate.awaitArrivals(1);
    agent.database.run(tx -> wakeups.afterCommit(tx, agent.id));
    gate.open();

    awaitRuns(2);
    assertThat(agent.count("done = 1")).isEqualTo(1);
  }
}
