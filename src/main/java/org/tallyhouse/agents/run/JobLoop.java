package org.tallyhouse.agents.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.AgentFault;
import org.tallyhouse.agents.JobContext;
import org.tallyhouse.agents.Overdue;
import org.tallyhouse.agents.RemoteJobs;
import org.tallyhouse.agents.history.FailedJob;
import org.tallyhouse.agents.history.FailureTable;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;

/** The body of a run: fetches page after page, and executes the jobs under the run's lease. */
final class JobLoop<J> {
  private static final Logger LOG = Logger.getLogger(JobLoop.class.getName());

  /** A job, with the record of its last failure if it has one. */
  private record Job<J>(String key, J value, @Nullable FailedJob failure) {}

  /**
   * A page of jobs.
   *
   * @param last its last job; null if the page has no new job, and so ends the run
   * @param groups the jobs that are due, grouped into transactions
   */
  private record Page<J>(@Nullable J last, Set<String> keys, Deque<List<Job<J>>> groups) {}

  private final AbstractAgent<J> agent;
  private final Run run;
  private final Watchdog watchdog;
  private final Criteria criteria;
  private final FailureTable failures;

  /** A failure that ends one thread ends the run, so the other threads must take no more jobs. */
  private volatile boolean broken;

  JobLoop(AbstractAgent<J> agent, Run run) {
    this.agent = agent;
    this.run = run;
    this.watchdog = new Watchdog(run);
    this.criteria = run.criteria();
    this.failures = new FailureTable(criteria.id());
  }

  /** Works through the pages. Returns false if the run was asked to end before the last one. */
  boolean work() {
    Page<J> page = new Page<>(null, Set.of(), new ArrayDeque<>());
    while (run.mayContinue()) {
      Page<J> before = page;
      page = watchdog.call(transactions -> nextPage(transactions, before)).orElse(null);
      if (page == null || page.last() == null) {
        return page != null;
      }
      Deque<List<Job<J>>> groups = page.groups();
      int threads = (int) Math.min(criteria.number(Criterion.THREADS), groups.size());
      watchdog.runAll(threads, () -> new Worker(groups));
      run.saveProgress();
    }
    return false;
  }

  private Page<J> nextPage(Transactions transactions, Page<J> before) {
    if (before.last() == null) {
      run.checkAgent();
    }
    List<J> page = fetch(transactions, before.last());
    Map<String, J> jobs = new LinkedHashMap<>();
    page.forEach(job -> jobs.putIfAbsent(keyOf(job), job));
    Set<String> keys = new HashSet<>(jobs.keySet());
    // An agent that ignores lastJob returns the jobs again that failed or were not marked as done.
    // They are dropped, or the run would never end.
    jobs.keySet().removeAll(before.keys());
    return jobs.isEmpty()
        ? new Page<>(null, keys, new ArrayDeque<>())
        : new Page<>(page.getLast(), keys, group(transactions, jobs));
  }

  private List<J> fetch(Transactions transactions, @Nullable J last) {
    return transactions.get(tx ->
        AgentFault.guard(() -> {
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
  private Deque<List<Job<J>>> group(Transactions transactions, Map<String, J> jobs) {
    Map<String, FailedJob> failed =
        transactions.get(tx -> failures.findAndMarkSeen(tx, jobs.keySet(), run.id()));
    long size = criteria.number(Criterion.JOBS_PER_TRANSACTION);
    Deque<List<Job<J>>> groups = new ConcurrentLinkedDeque<>();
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

  /** Takes one group of a page after another, and executes it. */
  private final class Worker implements Watchdog.Work {
    private final Deque<List<Job<J>>> groups;
    private volatile List<Job<J>> current = List.of();

    Worker(Deque<List<Job<J>>> groups) {
      this.groups = groups;
    }

    @Override
    public void run(Transactions transactions) {
      try {
        for (List<Job<J>> group; !broken && (group = groups.poll()) != null; ) {
          execute(transactions, group);
        }
      } catch (Transaction.Aborted e) {
        // This thread was given up, and the run has gone on without it.
        throw e;
      } catch (RuntimeException | Error e) {
        broken = true;
        throw e;
      }
    }

    @Override
    public void recover(Transactions transactions, Overdue reason) {
      failOrSplit(transactions, current, reason);
    }

    private void execute(Transactions transactions, List<Job<J>> group) {
      List<Job<J>> left = group;
      while (!left.isEmpty() && run.mayContinue()) {
        List<Job<J>> jobs = left;
        current = jobs;
        AtomicBoolean committing = new AtomicBoolean();
        try {
          Call call = prepare(transactions, jobs.stream().map(Job::value).toList());
          left = transactions.get(tx -> step(tx, jobs, call, committing));
          run.tally().addDone(jobs.size());
        } catch (Leases.Lost | Workers.Stopped | Transaction.Aborted e) {
          throw e;
        } catch (RuntimeException e) {
          // If the connection broke during the commit, the jobs may be done. They must not be
          // repeated now: a later run finds out, since getJobs returns only the jobs that are still
          // to do.
          if (committing.get() && e instanceof DatabaseFailure db && db.isOutage()) {
            jobs.forEach(job -> failOrSplit(transactions, List.of(job), e));
          } else {
            failOrSplit(transactions, jobs, e);
          }
          return;
        }
      }
    }

    /** If a group fails, each of its jobs is tried alone, so that only the faulty one fails. */
    private void failOrSplit(
        Transactions transactions, List<Job<J>> jobs, RuntimeException thrown) {
      // Should the recording of a failure be aborted in turn, no job must be executed again.
      current = List.of();
      if (jobs.size() == 1) {
        fail(transactions, jobs.getFirst(), thrown);
        return;
      }
      for (int i = jobs.size() - 1; i >= 0; i--) {
        groups.addFirst(List.of(jobs.get(i)));
      }
    }
  }

  /** What some jobs do in their transaction. */
  private interface Call {
    void in(AgentContext context) throws Exception;
  }

  @SuppressWarnings("unchecked") // An agent has one type of job.
  private Call prepare(Transactions transactions, List<J> jobs) {
    if (agent instanceof RemoteJobs<?> remote) {
      Consumer<Transaction> rest =
          AgentFault.guard(() -> ((RemoteJobs<J>) remote).prepare(transactions, jobs, run.now()));
      return context -> rest.accept(context.service(Transaction.class));
    }
    return context -> agent.executeJobs(context, jobs);
  }

  /** Executes the jobs of one transaction, and returns the job that called runAgain(), if any. */
  private List<Job<J>> step(
      Transaction tx, List<Job<J>> jobs, Call call, AtomicBoolean committing) {
    committing.set(false);
    JobContext context = run.context(tx);
    boolean again =
        AgentFault.guard(() -> {
          call.in(context);
          return context.wantsToRunAgain();
        });
    if (again && jobs.size() > 1) {
      throw new IllegalStateException("runAgain() was called in a batch; retry each job alone");
    }
    Job<J> first = jobs.getFirst();
    if (first.failure() != null) {
      failures.remove(tx, first.failure());
    }
    committing.set(true);
    return again ? List.of(new Job<>(first.key(), first.value(), null)) : List.of();
  }

  private void fail(Transactions transactions, Job<J> job, RuntimeException thrown) {
    long tries = job.failure() == null ? 1 : job.failure().tries() + 1;
    FailedJob failed =
        FailedJob.after(job.key(), tries, run.now(), AgentFault.describe(thrown), criteria);
    transactions.run(tx -> failures.put(tx, failed, criteria.rolloutVersion(), run.id()));
    // One stack trace for each run is enough to find a fault that strikes every job.
    LOG.log(
        run.tally().addFailed(failed.cause()) ? Level.WARNING : Level.FINE,
        "The job %s of %s failed: %s".formatted(failed.jobKey(), criteria.id(), failed.cause()),
        thrown);
  }
}
