package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.control.AgentStatus;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.FailedJob;
import org.tallyhouse.agents.history.FailureFilter;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.testing.TestClock;
import org.tallyhouse.testing.TestDatabase;
import org.w3c.dom.Document;

@Tag("database")
class JobLoopTest {
  private final TestClock clock = new TestClock();

  private static RowAgent.Hook failing(long bad) {
    return (_, job) -> {
      if (job == bad) {
        throw new IOException("Row " + job + " is\n bad", new IllegalStateException("deep down"));
      }
    };
  }

  @Test
  void pagesFollowEachOtherByTheirLastJob() {
    RowAgent agent = new RowAgent().add(7, 0L);
    try (AgentRig rig = agent.rig().version(4).setting("tallyhouse.server.name", "north").start()) {
      rig.set(agent.id, "NumRecordsToBuffer", "3").run(agent.id);

      assertThat(agent.lastJobs).containsExactly(null, 3L, 6L, 7L);
      assertThat(agent.count("done = 1")).isEqualTo(7);
      AgentRun.View run = rig.runs(agent.id).getFirst();
      assertThat(
              List.of(run.server(), run.version(), run.state(), run.jobsDone(), run.jobsFailed()))
          .containsExactly("north", "4", RunState.COMPLETED, 7L, 0L);
      assertThat(run.endedAt()).isAfterOrEqualTo(run.startedAt());
    }
  }

  @Test
  void jobMayBeADocumentAndANullPageEndsTheRun() {
    List<String> seen = new CopyOnWriteArrayList<>();
    AbstractAgent<Document> agent =
        new AbstractAgent<>() {
          @Override
          public String getAgentId() {
            return "DOCUMENTS";
          }

          @Override
          public List<Document> getJobs(AgentContext context, Criteria criteria, Document lastJob)
              throws Exception {
            Document job = DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
            job.appendChild(job.createElement("Order"));
            return lastJob == null ? List.of(job) : null;
          }

          @Override
          public void executeJob(AgentContext context, Document job) {
            seen.add(getJobKey(job));
          }

          @Override
          public String getJobKey(Document job) {
            return job.getDocumentElement().getTagName();
          }
        };
    try (AgentRig rig = AgentRig.on(TestDatabase.shared(), agent).start()) {
      assertThat(rig.run("DOCUMENTS").state()).isEqualTo(RunState.COMPLETED);
      assertThat(seen).containsExactly("Order");
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "4, 1", "4, 3"})
  void failedJobIsRolledBackAlone(String jobsPerTransaction, String threads) {
    RowAgent agent = new RowAgent().add(10, 0L);
    agent.after = failing(6);
    try (AgentRig rig = agent.rig().start()) {
      rig.set(agent.id, "JobsPerTransaction", jobsPerTransaction, "Threads", threads);

      String cause =
          "java.io.IOException: Row 6 is  bad; caused by java.lang.IllegalStateException: deep down";
      assertThat(rig.run(agent.id))
          .isEqualTo(new AgentRig.Outcome(RunState.COMPLETED, 9, 1, cause));
      assertThat(agent.count("done = 1")).isEqualTo(9);
      assertThat(agent.count("done = 0 AND id = 6")).isEqualTo(1);
      assertThat(rig.failures(agent.id))
          .extracting(FailedJob::jobKey, FailedJob::tries, FailedJob::cause)
          .containsExactly(tuple("6", 1L, cause));
    }
  }

  @Test
  void jobsShareATransactionUpToTheirWeight() {
    Map<Transaction, List<Long>> groups = Collections.synchronizedMap(new LinkedHashMap<>());
    RowAgent agent =
        new RowAgent() {
          @Override
          public void executeJobs(AgentContext context, List<Long> jobs) {
            groups.put(context.service(Transaction.class), jobs);
          }

          @Override
          public int getJobWeight(Long job) {
            return job == 6 ? 100 : 1;
          }
        }.add(8, 0L);
    try (AgentRig rig = agent.rig().start()) {
      rig.set(agent.id, "JobsPerTransaction", "4").run(agent.id);

      assertThat(groups.values()).hasToString("[[1, 2, 3, 4], [5], [6], [7, 8]]");
    }
  }

  @Test
  void failedJobIsRetriedEverLaterAndThenWaitsForAnOperator() {
    RowAgent agent = new RowAgent().add(2, 0L);
    agent.after = failing(1);
    try (AgentRig rig = agent.rig().clock(clock).start().ticking()) {
      rig.set(agent.id, "MaxTries", "3", "RetryDelay", "10").run(agent.id);
      for (long minutes : List.of(10L, 20L)) {
        FailedJob failed = rig.failures(agent.id).getFirst();
        assertThat(failed.nextTryAt()).isEqualTo(failed.failedAt().plusSeconds(60 * minutes));
        assertThat(rig.run(agent.id).jobsFailed()).as("a try before its time").isZero();
        clock.advance(Duration.ofMinutes(minutes));
        AgentRig.until(() -> rig.failures(agent.id).getFirst().tries() == failed.tries() + 1);
        AgentRig.until(() -> rig.reports().status(agent.id).state() == AgentStatus.State.IDLE);
      }
      clock.advance(Duration.ofDays(1));
      agent.after = failing(0);
      assertThat(rig.run(agent.id).jobsDone()).isZero();
      assertThat(rig.reports().status(agent.id).waitingJobs()).isEqualTo(1);

      assertThat(rig.controls().retry(Caller.SYSTEM, agent.id, new FailureFilter(null, "other")))
          .isZero();
      assertThat(rig.controls().retry(Caller.SYSTEM, agent.id, new FailureFilter("1", "DEEP")))
          .isEqualTo(1);
      AgentRig.until(() -> rig.failures(agent.id).isEmpty());
      assertThat(agent.count("done = 1")).isEqualTo(2);
    }
  }

  @Test
  void agentThatIgnoresLastJobDoesNotSpinOnAFailingJob() {
    RowAgent agent =
        new RowAgent() {
          @Override
          public List<Long> getJobs(AgentContext context, Criteria criteria, Long lastJob)
              throws SQLException {
            return super.getJobs(context, criteria, null);
          }
        }.add(7, 0L);
    agent.after = failing(1);
    try (AgentRig rig = agent.rig().start()) {
      AgentRig.Outcome outcome = rig.set(agent.id, "NumRecordsToBuffer", "3").run(agent.id);

      assertThat(List.of(outcome.jobsDone(), outcome.jobsFailed())).containsExactly(6L, 1L);
      assertThat(agent.lastJobs).hasSize(4);
    }
  }

  @Test
  void manyFailuresWithAnyKeysAreKnownAgainAndForgottenWithTheirJobs() {
    RowAgent agent =
        new RowAgent() {
          @Override
          public String getJobKey(Long job) {
            return job <= 3 ? " ".repeat(job.intValue() - 1) : "\0'😀".repeat(70) + job;
          }
        }.add(130, 0L);
    agent.before =
        (_, _) -> {
          throw new NoClassDefFoundError("com/example/Missing");
        };
    try (AgentRig rig = agent.rig().start()) {
      assertThat(rig.set(agent.id, "RetryDelay", "60").run(agent.id).jobsFailed()).isEqualTo(130);
      assertThat(rig.run(agent.id).jobsFailed()).isZero();
      assertThat(rig.failures(agent.id)).hasSize(130);

      agent.database.run(tx -> tx.update("DELETE FROM " + agent.id + " WHERE id > 5"));
      rig.run(agent.id);
      assertThat(rig.failures(agent.id)).hasSize(5);
    }
  }

  @Test
  void jobTakesAsManyStepsAsItAsksFor() {
    RowAgent agent = new RowAgent().add(3, 0L);

    agent.after =
        (context, job) -> {
          String sql = "SELECT done FROM " + agent.id + " WHERE id = 2";
          if (job == 2 && context.service(Transaction.class).number(sql) < 4) {
            context.runAgain();
          }
        };
    try (AgentRig rig = agent.rig().start()) {
      rig.set(agent.id, "JobsPerTransaction", "3").run(agent.id);

      assertThat(agent.count("done = 4 AND id = 2")).isEqualTo(1);
      assertThat(agent.count("done = 1")).isEqualTo(2);
    }
  }

  @Test
  void jobMayCloseItsConnectionButNotCommitIt() {
    RowAgent agent = new RowAgent().add(2, 0L);
    agent.after =
        (context, job) -> {
          try (Connection connection = context.connection()) {
            if (job == 2) {
              connection.commit();
            }
          }
        };
    try (AgentRig rig = agent.rig().start()) {
      assertThat(rig.run(agent.id).reason()).contains("may not call commit");
      assertThat(agent.count("done = 1 AND id = 1")).isEqualTo(1);
      assertThat(agent.count("done = 0 AND id = 2")).isEqualTo(1);
    }
  }

  @Test
  void brokenQueryOrLockParametersFailTheRunWithTheirCause() {
    RowAgent noTable = new RowAgent();
    noTable.database.run(tx -> tx.update("DROP TABLE " + noTable.id));
    RowAgent noLock =
        new RowAgent() {
          @Override
          public String getLockParameters(Criteria criteria) {
            throw new IllegalStateException("No enterprise");
          }
        }.add(1, 0L);
    try (AgentRig rig = AgentRig.on(noLock.database, noTable, noLock).start()) {
      assertThat(rig.run(noTable.id).reason()).containsIgnoringCase(noTable.id);
      assertThat(rig.reports().status(noTable.id).pendingJobs()).isNull();
      assertThat(rig.run(noLock.id))
          .isEqualTo(
              new AgentRig.Outcome(
                  RunState.FAILED, 0, 0, "java.lang.IllegalStateException: No enterprise"));
    }
  }

  @Test
  void hookThatFailsAfterABatchRepeatsNoJob() {
    RowAgent hooked = new RowAgent(TestDatabase.shared()).add(6, 0L);
    hooked.after =
        (context, _) ->
            context
                .service(Transaction.class)
                .afterCommit(() -> {
                  throw new IllegalStateException("the hook fails");
                });
    try (AgentRig rig = hooked.rig().start()) {
      AgentRig.Outcome outcome = rig.set(hooked.id, "JobsPerTransaction", "3").run(hooked.id);

      assertThat(outcome).isEqualTo(new AgentRig.Outcome(RunState.COMPLETED, 6, 0, null));
      assertThat(hooked.count("done = 1")).isEqualTo(6);
    }
  }

  @Test
  void errorInAJobFailsTheRunAndTheNextRunDoesTheWork() {
    RowAgent fragile = new RowAgent(TestDatabase.shared()).add(2, 0L);
    fragile.after =
        (_, _) -> {
          throw new OutOfMemoryError("heap");
        };
    try (AgentRig rig = fragile.rig().start()) {
      assertThat(rig.run(fragile.id))
          .isEqualTo(
              new AgentRig.Outcome(RunState.FAILED, 0, 0, "java.lang.OutOfMemoryError: heap"));

      fragile.after = (_, _) -> {};
      rig.run(fragile.id);
      assertThat(fragile.count("done = 1")).isEqualTo(2);
    }
  }
}
