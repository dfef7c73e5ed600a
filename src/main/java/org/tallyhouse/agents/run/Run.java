package org.tallyhouse.agents.run;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.agents.AgentContexts;
import org.tallyhouse.agents.AgentFault;
import org.tallyhouse.agents.JobContext;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.criteria.VersionRange;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.FailureTable;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.agents.history.RunTable;
import org.tallyhouse.agents.history.RunTally;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/**
 * One run of an agent, which holds its lock. It keeps the run's history row and its schedule up to
 * date, while the {@link JobLoop} does the work.
 */
final class Run {
  private static final Logger LOG = Logger.getLogger(Run.class.getName());

  /** What all runs of a server work with. */
  record Tools(
      Database database,
      AgentContexts contexts,
      Executor threads,
      AgentShares shares,
      Duration stopTimeout,
      Clock clock,
      String server) {}

  private final Tools tools;
  private final RunRequest request;
  private final RunSchedule schedule;
  private final Leases.Lease lease;
  private final AgentRun row;
  private final RunTally tally = new RunTally();

  private Run(
      Tools tools, RunRequest request, RunSchedule schedule, Leases.Lease lease, AgentRun row) {
    this.tools = tools;
    this.request = request;
    this.schedule = schedule;
    this.lease = lease;
    this.row = row;
  }

  /**
   * Starts a run, unless another server has done it or its criteria have changed since the tick.
   */
  static Optional<Run> begin(
      Tools tools, RunRequest request, RunSchedule schedule, Leases.Lease lease) {
    return lease.get(tx -> {
      boolean wanted =
          CriteriaTable.find(tx, request.criteria().id()).filter(request::matches).isPresent()
              && schedule.isDue(tx);
      if (!wanted) {
        return Optional.empty();
      }
      Instant now = tools.clock().instant().truncatedTo(ChronoUnit.MICROS);
      AgentRun row =
          tx.persist(new AgentRun(request.criteria(), tools.server(), lease.token(), now));
      // An extra run stays due until this one ends, so any server resumes it if this one dies.
      schedule.save(tx, now, now);
      return Optional.of(new Run(tools, request, schedule, lease, row));
    });
  }

  void execute() {
    schedule.begun();
    try {
      end(new JobLoop<>(request.agent(), this).work() ? RunState.COMPLETED : interrupted(), false);
    } catch (Workers.Stopped _) {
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
    tally.endedBy(request.endReason().orElse(RunRequest.STOPPING));
    return RunState.INTERRUPTED;
  }

  /** An interrupted run leaves its extra run due, so that the work is resumed at once. */
  private void end(RunState state, boolean outage) {
    FailureTable failures = new FailureTable(criteria().id());
    VersionRange versions = VersionRange.of(criteria());
    try {
      lease.run(tx -> {
        if (state == RunState.COMPLETED) {
          failures.removeUnseen(tx, id(), versions);
        }
        if (outage) {
          schedule.save(tx, startedAt(), now().plus(criteria().duration(Criterion.RETRY_DELAY)));
        } else if (state != RunState.INTERRUPTED) {
          schedule.save(tx, startedAt(), failures.nextTry(tx, startedAt(), versions));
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

  void saveProgress() {
    lease.run(tx -> RunTable.update(tx, id(), RunState.RUNNING, null, tally));
  }

  JobContext context(Transaction tx) {
    return tools.contexts().forJobs(tx, criteria());
  }

  boolean mayContinue() {
    return request.endReason().isEmpty();
  }

  /** Whether the run was asked to end, and its current jobs have had their time to commit. */
  boolean mustEndNow() {
    return request.wasAskedToEndBefore(tools.stopTimeout());
  }

  void checkAgent() {
    request.checkAgent();
  }

  Tools tools() {
    return tools;
  }

  Criteria criteria() {
    return request.criteria();
  }

  Leases.Lease lease() {
    return lease;
  }

  RunTally tally() {
    return tally;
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
