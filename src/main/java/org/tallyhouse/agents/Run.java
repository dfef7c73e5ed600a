package org.tallyhouse.agents;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/** A run that holds its lock: its history row and its schedule, from the start to the end. */
final class Run {
  private static final Logger LOG = Logger.getLogger(Run.class.getName());

  /** What all runs of a server work with. */
  record Tools(Database database, AgentContexts contexts, Executor threads, Clock clock) {}

  private final Tools tools;
  private final Turn turn;
  private final Leases.Lease lease;
  private final AgentRun row;
  private final RunTally tally = new RunTally();

  private Run(Tools tools, Turn turn, Leases.Lease lease, AgentRun row) {
    this.tools = tools;
    this.turn = turn;
    this.lease = lease;
    this.row = row;
  }

  /** Starts a run, unless another server or an operator has got in between since the tick. */
  static Optional<Run> begin(Tools tools, Turn turn, Leases.Lease lease, String server) {
    return lease.get(
        tx -> {
          boolean wanted =
              CriteriaTable.find(tx, turn.criteria().id()).filter(turn::stillHolds).isPresent()
                  && turn.isDue(new ScheduleTable(tx), tools.clock());
          if (!wanted) {
            return Optional.empty();
          }
          Instant now = tools.clock().instant().truncatedTo(ChronoUnit.MICROS);
          AgentRun row = tx.persist(new AgentRun(turn.criteria(), server, lease.token(), now));
          Run run = new Run(tools, turn, lease, row);
          // It stays wanted until it completes, so any server takes up what a dead one left.
          run.wantNextAt(tx, now);
          return Optional.of(run);
        });
  }

  void execute() {
    try {
      turn.checkAgent();
      end(new JobLoop<>(turn.agent(), this).work() ? RunState.COMPLETED : interrupted(), false);
    } catch (Workers.Stopped e) {
      end(interrupted(), false);
    } catch (Leases.Lost e) {
      abandon(e);
    } catch (RuntimeException | Error e) {
      String cause = AgentFault.describe(e);
      LOG.log(Level.WARNING, "A run of " + criteria().id() + " failed: " + cause, e);
      tally.endedBy(cause);
      end(RunState.FAILED, e instanceof DatabaseFailure failure && failure.isOutage());
    }
  }

  private RunState interrupted() {
    tally.endedBy(turn.interruption().orElse(Turn.STOPPING));
    return RunState.INTERRUPTED;
  }

  private void end(RunState state, boolean outage) {
    FailureTable failures = new FailureTable(criteria().id());
    VersionRange versions = VersionRange.of(criteria());
    try {
      lease.run(
          tx -> {
            if (state == RunState.COMPLETED) {
              failures.removeUnmet(tx, id(), versions);
            }
            if (outage) {
              wantNextAt(tx, now().plus(criteria().duration(Criterion.RETRY_DELAY)));
            } else if (state != RunState.INTERRUPTED) {
              wantNextAt(tx, failures.nextTry(tx, startedAt(), versions));
            }
            RunTable.update(tx, id(), state, now(), tally);
          });
    } catch (Leases.Lost e) {
      abandon(e);
    }
  }

  private void abandon(Leases.Lost lost) {
    LOG.warning("A run of " + criteria().id() + " was given up. " + lost.getMessage());
    tally.endedBy(requireNonNull(lost.getMessage()));
    tools.database().run(tx -> RunTable.update(tx, id(), RunState.ABANDONED, now(), tally));
  }

  private void wantNextAt(Transaction tx, @Nullable Instant time) {
    long version = Schedule.versionOf(criteria());
    ScheduleTable.update(
        tx, new Schedule(criteria().id(), version, startedAt(), turn.stored().triggers(), time));
  }

  void saveProgress() {
    lease.run(tx -> RunTable.update(tx, id(), RunState.RUNNING, null, tally));
  }

  JobContext context(Transaction tx) {
    return tools.contexts().forJobs(tx, criteria());
  }

  boolean goesOn() {
    return turn.interruption().isEmpty();
  }

  Criteria criteria() {
    return turn.criteria();
  }

  Leases.Lease lease() {
    return lease;
  }

  RunTally tally() {
    return tally;
  }

  /** Starts one of the threads that execute the jobs. */
  CompletableFuture<Void> onThread(Consumer<DatabaseSession> jobs) {
    return CompletableFuture.runAsync(
        () -> {
          try (DatabaseSession session = tools.database().openSession()) {
            jobs.accept(session);
          }
        },
        tools.threads());
  }

  long id() {
    return row.id();
  }

  Instant startedAt() {
    return row.startedAt();
  }

  Instant now() {
    return tools.clock().instant();
  }
}
