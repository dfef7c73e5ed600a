package org.tallyhouse.agents.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.AgentFault;
import org.tallyhouse.agents.JobContext;
import org.tallyhouse.agents.history.FailedJob;
import org.tallyhouse.agents.history.FailureTable;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.concurrent.Futures;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/** The body of a run: fetches page after page, and executes the jobs under the run's lease. */
final class JobLoop<J> {
  private static final Logger LOG = Logger.getLogger(JobLoop.class.getName());

  /** A job, with the record of its last failure if it has one. */
  private record Job<J>(String key, J value, @Nullable FailedJob failure) {}

  private final AbstractAgent<J> agent;
  private final Run run;
  private final Criteria criteria;
  private final FailureTable failures;

  JobLoop(AbstractAgent<J> agent, Run run) {
    this.agent = agent;
    this.run = run;
    this.criteria = run.criteria();
    this.failures = new FailureTable(criteria.id());
  }

  /** Works through the pages. Returns false if the run was asked to end before the last one. */
  boolean work() {
    J last = null;
    Set<String> keysBefore = Set.of();
    while (run.mayContinue()) {
      List<J> page = fetch(last);
      Map<String, J> jobs = new LinkedHashMap<>();
      page.forEach(job -> jobs.putIfAbsent(keyOf(job), job));
      Set<String> keys = new HashSet<>(jobs.keySet());
      // An agent that ignores lastJob returns the jobs again that failed or were not marked as
      // done.
      // They are dropped, or the run would never end.
      jobs.keySet().removeAll(keysBefore);
      if (jobs.isEmpty()) {
        return true;
      }
      executeAll(transactionsOf(jobs));
      run.saveProgress();
      last = page.get(page.size() - 1);
      keysBefore = keys;
    }
    return false;
  }

  private List<J> fetch(@Nullable J last) {
    return run.lease()
        .get(
            tx ->
                AgentFault.guard(
                    () -> {
                      List<J> page = agent.getJobs(run.context(tx), criteria, last);
                      return page == null ? List.of() : new ArrayList<>(page);
                    }));
  }

  private String keyOf(J job) {
    return AgentFault.guard(() -> requireNonNull(agent.getJobKey(job), "getJobKey returned null"));
  }

  private int weightOf(J job) {
    return Math.max(1, AgentFault.guard(() -> agent.getJobWeight(job)));
  }

  /** Groups the jobs that are due into transactions. A job that has failed before gets its own. */
  private Queue<List<Job<J>>> transactionsOf(Map<String, J> jobs) {
    Map<String, FailedJob> failed =
        run.lease().get(tx -> failures.findAndMarkSeen(tx, jobs.keySet(), run.id()));
    long size = criteria.number(Criterion.JOBS_PER_TRANSACTION);
    Queue<List<Job<J>>> groups = new ConcurrentLinkedQueue<>();
    List<Job<J>> open = new ArrayList<>();
    long room = 0;
    for (Map.Entry<String, J> entry : jobs.entrySet()) {
      FailedJob failure = failed.get(entry.getKey());
      if (failure != null && !failure.isDueAt(run.startedAt())) {
        continue;
      }
      long weight = failure != null ? size : weightOf(entry.getValue());
      if (weight > room) {
        open = new ArrayList<>();
        groups.add(open);
        room = size;
      }
      open.add(new Job<>(entry.getKey(), entry.getValue(), failure));
      room -= weight;
    }
    return groups;
  }

  private void executeAll(Queue<List<Job<J>>> groups) {
    Consumer<DatabaseSession> worker =
        session -> {
          try {
            for (List<Job<J>> group; (group = groups.poll()) != null; ) {
              execute(session, group);
            }
          } finally {
            // A failure that ends one thread ends the run, so the other threads must take no more
            // jobs.
            groups.clear();
          }
        };
    CompletableFuture<?>[] threads =
        LongStream.range(0, Math.min(criteria.number(Criterion.THREADS), groups.size()))
            .mapToObj(thread -> run.onThread(worker))
            .toArray(CompletableFuture<?>[]::new);
    Futures.join(CompletableFuture.allOf(threads));
  }

  /** If a group fails, each of its jobs is tried alone, so that only the faulty one fails. */
  private void execute(DatabaseSession session, List<Job<J>> group) {
    List<Job<J>> left = group;
    while (!left.isEmpty() && run.mayContinue()) {
      List<Job<J>> jobs = left;
      AtomicBoolean committing = new AtomicBoolean();
      try {
        left = run.lease().in(session).get(tx -> step(tx, jobs, committing));
        run.tally().addDone(jobs.size());
      } catch (Leases.Lost | Workers.Stopped e) {
        throw e;
      } catch (RuntimeException e) {
        // If the connection broke during the commit, the jobs may be done. They must not be
        // repeated
        // now: a later run finds out, since getJobs returns only the jobs that are still to do.
        boolean inDoubt = committing.get() && e instanceof DatabaseFailure db && db.isOutage();
        if (jobs.size() == 1 || inDoubt) {
          jobs.forEach(job -> fail(session, job, e));
        } else {
          jobs.forEach(job -> execute(session, List.of(job)));
        }
        return;
      }
    }
  }

  /** Executes the jobs of one transaction, and returns the job that called runAgain(), if any. */
  private List<Job<J>> step(Transaction tx, List<Job<J>> jobs, AtomicBoolean committing) {
    committing.set(false);
    JobContext context = run.context(tx);
    List<J> values = jobs.stream().map(Job::value).toList();
    boolean again =
        AgentFault.guard(
            () -> {
              agent.executeJobs(context, values);
              return context.wantsToRunAgain();
            });
    if (again && jobs.size() > 1) {
      throw new IllegalStateException("runAgain() was called in a batch; retry each job alone");
    }
    Job<J> first = jobs.get(0);
    if (first.failure() != null) {
      failures.remove(tx, first.failure());
    }
    committing.set(true);
    return again ? List.of(new Job<>(first.key(), first.value(), null)) : List.of();
  }

  private void fail(DatabaseSession session, Job<J> job, RuntimeException thrown) {
    long tries = job.failure() == null ? 1 : job.failure().tries() + 1;
    FailedJob failed =
        FailedJob.after(job.key(), tries, run.now(), AgentFault.describe(thrown), criteria);
    run.lease()
        .in(session)
        .run(tx -> failures.put(tx, failed, criteria.rolloutVersion(), run.id()));
    // One stack trace for each run is enough to find a fault that strikes every job.
    LOG.log(
        run.tally().addFailed(failed.cause()) ? Level.WARNING : Level.FINE,
        "The job %s of %s failed: %s".formatted(failed.jobKey(), criteria.id(), failed.cause()),
        thrown);
  }
}
