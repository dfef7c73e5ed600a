package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.history.FailureFilter;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.adjust.AdjustmentRequest;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.testing.Postgres;

/** Agents whose code does not return. */
@Tag("database")
class HangingJobsTest {
  private final Gate gate = new Gate();
  private final AtomicBoolean adjusted = new AtomicBoolean();

  @AfterEach
  void letJobsGo() {
    gate.open();
  }

  private RowAgent.Hook hangingIn(long hanging) {
    return (_, job) -> {
      if (job == hanging) {
        gate.pass();
      }
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "3"})
  void overdueJobIsRolledBackAloneAndTheRunGoesOn(String jobsPerTransaction) {
    RowAgent agent = new RowAgent().add(4, 0L);
    agent.after = hangingIn(2);
    try (AgentRig rig = agent.rig().start()) {
      rig.set(agent.id, "JobTimeLimit", "PT2S", "JobsPerTransaction", jobsPerTransaction);

      assertThat(rig.run(agent.id))
          .isEqualTo(
              new AgentRig.Outcome(
                  RunState.COMPLETED,
                  3,
                  1,
                  "It took longer than its JobTimeLimit of PT2S, and was rolled back."));
      assertThat(agent.count("done = 1")).isEqualTo(3);

      // The job that returns after all must not commit, and its retry must.
      gate.open();
      rig.controls().retry(Caller.SYSTEM, agent.id, new FailureFilter(null, null));
      rig.run(agent.id);
      assertThat(agent.count("done = 1")).isEqualTo(4);
    }
  }

  @Test
  void overdueGetJobsFailsTheRun() {
    RowAgent agent =
        new RowAgent() {
          @Override
          public List<Long> getJobs(AgentContext context, Criteria criteria, Long lastJob) {
            assertThatCode(gate::pass).doesNotThrowAnyException();
            return List.of();
          }
        };
    try (AgentRig rig = agent.rig().start()) {
      AgentRig.Outcome outcome = rig.set(agent.id, "JobTimeLimit", "PT1S").run(agent.id);

      assertThat(outcome.state()).isEqualTo(RunState.FAILED);
      assertThat(outcome.reason()).contains("JobTimeLimit");
    }
  }

  @Test
  void pauseEndsAHangingRunAndItsJobIsDoneAfterTheResume() {
    RowAgent agent = new RowAgent().add(2, 0L);
    agent.after = hangingIn(1);
    try (AgentRig rig =
        agent.rig().setting("tallyhouse.agents.stop.timeout", "PT1S").start().ticking()) {
      rig.controls().trigger(Caller.SYSTEM, agent.id);
      gate.awaitArrivals(1);

      rig.controls().pause(Caller.SYSTEM, agent.id);

      AgentRig.until(() -> rig.runs(agent.id).getFirst().state() == RunState.INTERRUPTED);
      agent.after = (_, _) -> {};
      rig.controls().resume(Caller.SYSTEM, agent.id);
      AgentRig.until(() -> agent.count("done = 1") == 2);
      assertThat(rig.failures(agent.id)).isEmpty();
    }
  }

  @Test
  void hangingRunsLeaveConnectionsToOthers() {
    RowAgent first = new RowAgent().add(20, 0L);
    RowAgent second = new RowAgent().add(20, 0L);
    RowAgent healthy = new RowAgent().add(20, 0L);
    first.before = (_, _) -> gate.pass();
    second.before = first.before;
    try (AgentRig rig = AgentRig.on(first.database, first, second, healthy).start().ticking()) {
      rig.set(first.id, "Threads", "20").controls().trigger(Caller.SYSTEM, first.id);
      gate.awaitArrivals(10);
      rig.set(second.id, "Threads", "20").controls().trigger(Caller.SYSTEM, second.id);
      gate.awaitArrivals(15);

      assertThat(rig.set(healthy.id, "Threads", "20").run(healthy.id).jobsDone()).isEqualTo(20);
      assertThat(gate.arrivals()).isEqualTo(15);

      gate.open();
      AgentRig.until(() -> first.count("done = 1") + second.count("done = 1") == 40);
    }
  }

  @Test
  void runEndsOnceTooManyOfItsThreadsHang() {
    RowAgent agent = new RowAgent().add(200, 0L);
    agent.before = (_, _) -> gate.pass();
    try (AgentRig rig = agent.rig().start()) {
      AgentRig.Outcome outcome =
          rig.set(agent.id, "Threads", "10", "JobTimeLimit", "PT0.5S").run(agent.id);

      assertThat(outcome.state()).isEqualTo(RunState.FAILED);
      assertThat(outcome.reason()).contains("still hang");
      assertThat(gate.arrivals()).isLessThanOrEqualTo(60);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jobThatHangsWithAShipNodeGivesWayToATill(boolean inAStatement) {
    try (InventoryRig inventory = new InventoryRig(Map.of())) {
      TestNode node = new TestNode(inventory);
      node.adjust(10, "");
      RowAgent agent = adjusting(node);
      agent.after =
          (context, _) -> {
            if (inAStatement) {
              runEndlessStatement(context);
            }
            gate.pass();
          };
      try (AgentRig rig = agent.rig().start().ticking()) {
        rig.set(agent.id, "ShipNodeLockLimit", "PT1S", "RetryDelay", "60");
        rig.controls().trigger(Caller.SYSTEM, agent.id);
        AgentRig.until(adjusted::get);

        node.adjust(-1, "");

        assertThat(node.stock()).containsExactly("=9");
        AgentRig.until(() -> rig.failures(agent.id).size() == 1);
      }
    }
  }

  @Test
  void slowJobKeepsAShipNodeThatNobodyElseWants() {
    try (InventoryRig inventory = new InventoryRig(Map.of())) {
      TestNode node = new TestNode(inventory);
      RowAgent agent = adjusting(node);
      agent.after = (_, _) -> Thread.sleep(1000);
      try (AgentRig rig = agent.rig().start()) {
        assertThat(rig.set(agent.id, "ShipNodeLockLimit", "PT0.1S").run(agent.id).jobsDone())
            .isEqualTo(1);
        assertThat(node.stock()).containsExactly("=100");
      }
    }
  }

  @Test
  void callersThatWaitForOneShipNodeLeaveConnectionsToOthers() {
    try (InventoryRig inventory = new InventoryRig(Map.of())) {
      TestNode held = new TestNode(inventory);
      TestNode other = new TestNode(inventory);
      held.adjust(100, "");
      other.adjust(1, "");
      RowAgent agent = adjusting(held);
      agent.after = (_, _) -> gate.pass();
      try (AgentRig rig = agent.rig().start().ticking()) {
        rig.set(agent.id, "ShipNodeLockLimit", "60").controls().trigger(Caller.SYSTEM, agent.id);
        gate.awaitArrivals(1);
        AtomicInteger refused = new AtomicInteger();
        List<Thread> readers =
            Stream.generate(() -> caller(held::stock, new AtomicInteger())).limit(45).toList();
        List<Thread> tills = new ArrayList<>();
        // Tills keep coming until the queue is so long that one is told to try again.
        while (tills.size() < 45 || refused.get() == 0) {
          tills.add(caller(() -> held.adjust(-1, ""), refused));
          LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
        }

        other.adjust(1, "");
        assertThat(tills.subList(0, 20))
            .as("the first are still waiting")
            .allMatch(Thread::isAlive);

        gate.open();
        AgentRig.until(
            () -> Stream.concat(tills.stream(), readers.stream()).noneMatch(Thread::isAlive));
        assertThat(held.stock()).containsExactly("=" + (200 - tills.size() + refused.get()));
      }
    }
  }

  private static Thread caller(Runnable call, AtomicInteger refused) {
    Thread caller =
        new Thread(() -> {
          try {
            call.run();
          } catch (Refusal e) {
            assertThat(e.kind()).isEqualTo(Refusal.Kind.BUSY);
            refused.incrementAndGet();
          }
        });
    caller.start();
    return caller;
  }

  /** An agent whose one job first adds 100 to a node's stock. */
  private RowAgent adjusting(TestNode node) {
    RowAgent agent = new RowAgent(node.rig.database).add(1, 0L);
    XmlBody receipt =
        XmlBody.of("<Items>" + StockXml.adjustment(node.name, "A", 100, "") + "</Items>");
    agent.before =
        (context, _) -> {
          node.rig.adjustments.adjust(
              context.service(Transaction.class),
              Caller.SYSTEM,
              AdjustmentRequest.read(receipt).adjustments(),
              _ -> {});
          adjusted.set(true);
        };
    return agent;
  }

  private static void runEndlessStatement(AgentContext context) throws SQLException {
    String sql =
        Postgres.isChosen()
            ? "SELECT pg_sleep(600)"
            : "SELECT COUNT(*) FROM sys.syscolumns a, sys.syscolumns b, sys.syscolumns c, sys.syscolumns d";
    try (PreparedStatement statement = context.connection().prepareStatement(sql);
        ResultSet rows = statement.executeQuery()) {
      assertThat(rows.next()).isTrue();
    }
  }
}
