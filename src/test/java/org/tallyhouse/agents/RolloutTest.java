package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class RolloutTest {
  private static Database database;
  private final Gate gate = new Gate();

  /** The rollout view is of all agents and servers, so these tests share no database. */
  @BeforeAll
  static void createDatabase() {
    database = TestDatabase.migrated(TestDatabase.emptyDataSource());
  }

  @AfterEach
  void letJobsGo() {
    gate.open();
  }

  private static void set(AgentRig rig, RowAgent agent, long version, String support, String base) {
    rig.editor()
        .change(
            Caller.SYSTEM,
            agent.id,
            version,
            AgentRig.map("EnableMultiVersionSupport", support, "IsBaseVersion", base));
  }

  @ParameterizedTest
  @CsvSource({
    "Y, Y, older equal unstamped",
    "Y, N, equal",
    "N, Y, older equal newer unstamped",
    "N, N, older equal newer unstamped"
  })
  void criteriaChooseTheRowsByTheirVersion(String support, String base, String taken) {
    long version = Long.MAX_VALUE - 1;
    List<String> names = List.of("older", "equal", "newer", "unstamped");
    RowAgent agent =
        new RowAgent(database).add(1, 9L).add(1, version).add(1, version + 1).add(1, null);
    try (AgentRig rig = agent.rig().version(version).start()) {
      set(rig, agent, version, support, base);
      rig.run(agent.id);

      assertThat(names)
          .filteredOn(name -> agent.count("done = 1 AND id = " + (names.indexOf(name) + 1)) == 1)
          .containsExactly(taken.split(" "));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Y, Y, Y, N, true",
    "Y, N, Y, N, true",
    "Y, Y, Y, Y, false",
    "Y, N, Y, Y, false",
    "N, Y, Y, N, false",
    "Y, Y, N, N, false"
  })
  void versionsRunSideBySideOnlyIfNoRowIsOfBoth(
      String oldSupport, String oldBase, String newSupport, String newBase, boolean sideBySide) {
    RowAgent agent = new RowAgent(database).add(2, 1L).add(2, 2L);
    RowAgent witness = new RowAgent(database);
    agent.before =
        (context, _) -> {
          if (context.criteria().rolloutVersion() == 1) {
            gate.pass();
          }
        };
    try (AgentRig older = agent.rig().version(1).start();
        AgentRig newer = AgentRig.on(database, agent, witness).version(2).start()) {
      set(older, agent, 1, oldSupport, oldBase);
      set(newer, agent, 2, newSupport, newBase);
      newer.run(witness.id);
      AgentRig.until(() -> older.reports().locks().items().isEmpty());
      older.controls().trigger(Caller.SYSTEM, agent.id);
      gate.awaitArrivals(1);
      newer.ticking();
      // Each of these runs shows that the newer server has looked at all its agents again.
      IntStream.range(0, 5).forEach(_ -> newer.run(witness.id));
      if (sideBySide) {
        AgentRig.until(() -> agent.count("done_by = 2") == 2);
      } else {
        assertThat(newer.runs(agent.id)).extracting(AgentRun.View::version).containsExactly("1");
      }
      gate.open();
      AgentRig.until(() -> agent.count("done = 0") == 0);
    }
    assertThat(agent.count("done = 1")).isEqualTo(4);
  }

  @Test
  void upgradeLeavesNothingBehind() {
    Database own = TestDatabase.migrated(TestDatabase.emptyDataSource());
    RowAgent agent = new RowAgent(own).add(1, null).add(2, 1L).add(4, 2L).add(8, 3L);
    AgentRig older = agent.rig().version(1).start();
    try (AgentRig newer = agent.rig().version(2).start()) {
      older.announce();
      set(newer, agent, 1, "Y", "Y");
      set(newer, agent, 2, "Y", "N");
      assertThat(rollout(newer))
          .containsExactly(
              "3: 0 live, 8 pending, 8 stranded, unsafe",
              "2: 1 live, 4 pending, 0 stranded, unsafe",
              "1: 1 live, 2 pending, 0 stranded, unsafe",
              "null: 0 live, 1 pending, 0 stranded, safe");

      older.close();
      newer.run(agent.id);
      assertThat(rollout(newer))
          .containsExactly(
              "3: 0 live, 8 pending, 8 stranded, unsafe",
              "2: 1 live, 0 pending, 0 stranded, safe",
              "1: 0 live, 2 pending, 2 stranded, unsafe",
              "null: 0 live, 1 pending, 1 stranded, unsafe");

      set(newer, agent, 2, "Y", "Y");
      newer.run(agent.id);
      assertThat(rollout(newer)).hasSize(2);

      set(newer, agent, 2, "N", "Y");
      newer.run(agent.id);
      assertThat(rollout(newer)).containsExactly("2: 1 live, 0 pending, 0 stranded, safe");
      assertThat(agent.count("done = 1")).isEqualTo(15);
    }
  }

  private static List<String> rollout(AgentRig rig) {
    return rig.rollout().versions().items().stream()
        .map(each ->
            "%s: %d live, %d pending, %d stranded, %s"
                .formatted(
                    each.version(),
                    each.liveServers(),
                    each.pendingJobs(),
                    each.strandedJobs(),
                    each.safeToStop() ? "safe" : "unsafe"))
        .toList();
  }
}
