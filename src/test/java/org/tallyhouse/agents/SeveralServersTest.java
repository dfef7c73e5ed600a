package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.control.AgentStatus;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.agents.history.RunTable;
import org.tallyhouse.testing.Postgres;

@Tag("database")
class SeveralServersTest {
  private static final String LEASE = "tallyhouse.lease";
  private final Gate gate = new Gate();

  @AfterEach
  void letJobsGo() {
    gate.open();
  }

  private static AgentRig.Builder named(RowAgent agent, String name) {
    return agent.rig().setting("tallyhouse.server.name", name);
  }

  private static void awaitEnd(AgentRig rig, RowAgent agent) {
    AgentRig.until(() -> {
      AgentStatus status = rig.reports().status(agent.id);
      return status.state() == AgentStatus.State.IDLE && status.pendingJobs() == 0;
    });
  }

  private static void awaitDone(AgentRig rig, RowAgent agent, long jobs) {
    AgentRig.until(
        () -> rig.runs(agent.id).stream().mapToLong(AgentRun.View::jobsDone).sum() >= jobs);
  }

  private static void awaitTimePast(Instant time) {
    AgentRig.until(() -> Instant.now().isAfter(time));
  }

  @Test
  void twoCompetingServersDoTenThousandJobsOnceEach() {
    RowAgent agent = new RowAgent();
    try (AgentRig north = named(agent, "north").start();
        AgentRig south = named(agent, "south").start()) {
      agent.add(10_000, 0L);
      north.set(agent.id, "Threads", "4", "NumRecordsToBuffer", "300");
      north.controls().trigger(Caller.SYSTEM, agent.id);
      awaitDone(north, agent, 1);
      north.set(agent.id, "Threads", "3");
      AgentRig.until(() -> north.runs(agent.id).get(0).state() == RunState.INTERRUPTED);
      long doneByNorth = agent.count("done = 1");
      south.ticking();
      awaitDone(north, agent, doneByNorth + 1);
      north.ticking();
      // Every change ends the run in the middle of a page, and both servers race for the next.
      for (int turn = 2; turn < 10; turn++) {
        awaitDone(north, agent, turn * 1000L);
        south.set(agent.id, "NumRecordsToBuffer", Integer.toString(300 + turn));
      }
      awaitEnd(north, agent);

      assertThat(agent.count("done = 1")).isEqualTo(10_000);
      List<AgentRun.View> runs = north.runs(agent.id);
      assertThat(runs.stream().mapToLong(AgentRun.View::jobsDone).sum()).isEqualTo(10_000);
      assertThat(runs)
          .filteredOn(run -> run.jobsDone() > 0)
          .extracting(AgentRun.View::server)
          .contains("north", "south");
    }
  }

  @Test
  void holderFrozenPastItsLeaseIsTakenOverAndCannotCommit() {
    RowAgent agent = new RowAgent().add(5, 0L);
    AtomicBoolean first = new AtomicBoolean(true);
    RowAgent.Hook freeze =
        (_, job) -> {
          if (job == 3 && first.getAndSet(false)) {
            gate.pass();
          }
        };
    // Only PostgreSQL runs on while a server is frozen, so only there it can hold a row's lock.
    if (Postgres.isChosen()) {
      agent.after = freeze;
    } else {
      agent.before = freeze;
    }
    try (AgentRig frozen = named(agent, "frozen").setting(LEASE, "PT1S").start();
        AgentRig successor = named(agent, "successor").start()) {
      frozen.controls().trigger(Caller.SYSTEM, agent.id);
      gate.awaitArrivals(1);
      frozen.freeze();
      successor.ticking();
      AgentRig.until(() -> successor.runs(agent.id).get(0).state() == RunState.COMPLETED);
      gate.open();
      AgentRig.until(() -> successor.runs(agent.id).get(1).endedAt() != null);

      assertThat(agent.count("done = 1")).isEqualTo(5);
      assertThat(successor.failures(agent.id)).isEmpty();
      assertThat(successor.runs(agent.id))
          .extracting(AgentRun.View::server, AgentRun.View::state, AgentRun.View::jobsDone)
          .containsExactly(
              tuple("successor", RunState.COMPLETED, 3L), tuple("frozen", RunState.ABANDONED, 2L));
    }
  }

  @Test
  void stopDuringALongJobKeepsTheLeaseUntilTheJobHasCommitted() {
    RowAgent agent = new RowAgent().add(3, 0L);
    agent.before = (_, _) -> gate.pass();
    AgentRig leaving = named(agent, "leaving").setting(LEASE, "PT2S").start();
    try (AgentRig staying = named(agent, "staying").start()) {
      leaving.controls().trigger(Caller.SYSTEM, agent.id);
      gate.awaitArrivals(1);
      staying.ticking();
      CompletableFuture<Void> stop = CompletableFuture.runAsync(leaving::close);
      awaitTimePast(Instant.now().plusMillis(2500));
      assertThat(stop).isNotDone();
      assertThat(gate.arrivals()).isEqualTo(1);

      gate.open();
      stop.join();
      awaitEnd(staying, agent);
      assertThat(agent.count("done = 1")).isEqualTo(3);
      assertThat(staying.runs(agent.id))
          .extracting(AgentRun.View::server, AgentRun.View::state, AgentRun.View::jobsDone)
          .containsExactly(
              tuple("staying", RunState.COMPLETED, 2L), tuple("leaving", RunState.INTERRUPTED, 1L));
    }
  }

  @Test
  void jobThatOutlastsTheStopIsRolledBack() {
    RowAgent agent = new RowAgent().add(1, 0L);
    agent.after = (_, _) -> gate.pass();
    try (AgentRig rig = agent.rig().setting("tallyhouse.agents.stop.timeout", "PT0.1S").start()) {
      rig.controls().trigger(Caller.SYSTEM, agent.id);
      gate.awaitArrivals(1);
    }
    gate.open();
    AgentRig.until(() ->
        agent.database.get(RunTable::running).stream()
            .noneMatch(run -> run.criteriaId().equals(agent.id)));

    assertThat(agent.count("done = 0")).isEqualTo(1);
  }

  @Test
  void restartUnderAnotherNameCarriesOnWhereTheDeadServerWas() {
    RowAgent agent = new RowAgent().add(4, 0L);
    AtomicBoolean first = new AtomicBoolean(true);
    agent.before =
        (_, job) -> {
          if (job == 2 && first.getAndSet(false)) {
            gate.pass();
          }
        };
    AgentRig dead = named(agent, "pod-1").setting(LEASE, "PT1S").start();
    dead.controls().trigger(Caller.SYSTEM, agent.id);
    gate.awaitArrivals(1);
    dead.freeze();

    try (AgentRig next = named(agent, "pod-2").setting(LEASE, "PT2S").start().ticking()) {
      awaitEnd(next, agent);

      assertThat(agent.count("done = 1")).isEqualTo(4);
      assertThat(next.runs(agent.id))
          .extracting(AgentRun.View::server, AgentRun.View::state)
          .containsExactly(tuple("pod-2", RunState.COMPLETED), tuple("pod-1", RunState.ABANDONED));
    }
  }

  @Test
  void pauseOnOneServerEndsTheRunOfAnotherAndResumeFinishesIt() {
    RowAgent agent = new RowAgent().add(2000, 0L);
    agent.before = (_, job) -> Thread.sleep(job > 1 ? 10 : 0);
    try (AgentRig worker = agent.rig().start();
        AgentRig console = AgentRig.on(agent.database).start()) {
      worker.ticking();
      console.controls().trigger(Caller.SYSTEM, agent.id);
      AgentRig.until(() -> agent.count("id = 1 AND done = 1") == 1);
      console.controls().pause(Caller.SYSTEM, agent.id);
      AgentRig.until(() -> console.runs(agent.id).get(0).state() == RunState.INTERRUPTED);

      assertThat(agent.count("done = 0")).isPositive();
      assertThat(console.reports().status(agent.id).state()).isEqualTo(AgentStatus.State.PAUSED);
      assertThatThrownBy(() -> console.controls().trigger(Caller.SYSTEM, agent.id))
          .hasMessageContaining("resume it first");

      agent.before = (_, _) -> {};
      worker.set(agent.id, "JobsPerTransaction", "500");
      console.controls().resume(Caller.SYSTEM, agent.id);
      awaitEnd(worker, agent);
      assertThat(agent.count("done = 1")).isEqualTo(2000);
    }
  }

  @Test
  void slowAgentDelaysNoOther() {
    RowAgent slow = new RowAgent().add(8, 0L);
    slow.before = (_, _) -> gate.pass();
    RowAgent quick = new RowAgent().add(3, 0L);
    try (AgentRig rig = AgentRig.on(slow.database, slow, quick).start()) {
      rig.set(slow.id, "Threads", "4").controls().trigger(Caller.SYSTEM, slow.id);
      gate.awaitArrivals(4);

      assertThat(rig.run(quick.id).jobsDone()).isEqualTo(3);
      assertThat(gate.arrivals()).isEqualTo(4);
      gate.open();
    }
  }
}
