package org.tallyhouse.agents;

import static org.awaitility.Awaitility.await;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.control.AgentControls;
import org.tallyhouse.agents.control.AgentReports;
import org.tallyhouse.agents.control.CriteriaEditor;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.FailedJob;
import org.tallyhouse.agents.history.FailureFilter;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.agents.rollout.Backlogs;
import org.tallyhouse.agents.rollout.LiveServers;
import org.tallyhouse.agents.rollout.Rollout;
import org.tallyhouse.agents.run.Runner;
import org.tallyhouse.agents.schedule.Scheduler;
import org.tallyhouse.agents.schedule.Wakeups;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.testing.TestClock;

/** One server's agent machinery with no container: the real runner on a real database. */
public final class AgentRig implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(25);

  private final Workers renewals = new Workers(AgentRig::daemon);
  private final Workers workers = new Workers(AgentRig::daemon);
  private final Workers runs = new Workers(AgentRig::daemon);
  private final Leases leases;
  private final Scheduler scheduler;
  private final LiveServers servers;
  private final AgentControls controls;
  private final CriteriaEditor editor;
  private final AgentReports reports;
  private final Rollout rollout;

  /** What a rig is made of. */
  public static final class Builder {
    private final Database database;
    private final List<AbstractAgent<?>> agents;
    private final List<AgentService<?>> services = new ArrayList<>();
    private final Map<String, String> settings = new HashMap<>();
    private Clock clock = new TestClock();
    private Wakeups wakeups = new Wakeups();
    private long version;

    private Builder(Database database, List<AbstractAgent<?>> agents) {
      this.database = database;
      this.agents = agents;
    }

    public Builder version(long number) {
      version = number;
      return this;
    }

    public Builder clock(Clock time) {
      clock = time;
      return this;
    }

    public Builder wakeups(Wakeups calls) {
      wakeups = calls;
      return this;
    }

    public Builder service(AgentService<?> service) {
      services.add(service);
      return this;
    }

    public Builder setting(String name, String value) {
      settings.put(name, value);
      return this;
    }

    /** Starts the rig. On Derby that clears all locks, so start all rigs before any runs. */
    public AgentRig start() {
      return new AgentRig(this);
    }
  }

  public static Builder on(Database database, AbstractAgent<?>... agents) {
    return new Builder(database, List.of(agents));
  }

  private AgentRig(Builder parts) {
    Database database = parts.database;
    Clock clock = parts.clock;
    Settings settings = new Settings(parts.settings::get);
    RolloutVersion version = new RolloutVersion(parts.version);
    AgentRegistry registry = new AgentRegistry(parts.agents);
    AgentContexts contexts = new AgentContexts(parts.services, clock);
    AuditLog audit = new AuditLog(database, clock);
    Backlogs backlogs = new Backlogs(database, registry, version, contexts, runs);
    leases = new Leases(database, renewals, settings);
    Runner runner = new Runner(database, leases, contexts, runs, settings, clock);
    scheduler =
        new Scheduler(database, leases, registry, runner, parts.wakeups, workers, version, clock);
    servers = new LiveServers(leases, registry, renewals, version);
    controls = new AgentControls(database, scheduler, audit, clock);
    editor = new CriteriaEditor(database, registry, scheduler, audit, clock);
    reports = new AgentReports(database, leases, registry, backlogs, version, clock);
    rollout = new Rollout(database, registry, backlogs);
    leases.start(new Starting());
    servers.start(new Starting());
    scheduler.start(new Starting());
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    return thread;
  }

  /** Ticks from now on, as the timer does but faster. */
  public AgentRig ticking() {
    workers.every("timer", Duration.ofMillis(25), scheduler::tick);
    return this;
  }

  /** Saves criteria for all versions, given as name, value, name, value. That also ticks once. */
  public AgentRig set(String id, String... namesAndValues) {
    editor.change(Caller.SYSTEM, id, null, map(namesAndValues));
    return this;
  }

  static Map<String, String> map(String... namesAndValues) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      values.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return values;
  }

  /** Triggers an agent, waits until no run of it is due, and returns the sum of the new runs. */
  public Outcome run(String id) {
    long before = runs(id).stream().mapToLong(AgentRun.View::id).max().orElse(0);
    long triggers = triggers(id);
    controls.trigger(Caller.SYSTEM, id);
    until(() -> {
      scheduler.tick();
      return seenTriggers(id) > triggers
          && runs(id).stream().noneMatch(run -> run.state() == RunState.RUNNING);
    });
    List<AgentRun.View> runs = runs(id).stream().filter(run -> run.id() > before).toList();
    return new Outcome(
        runs.getFirst().state(),
        runs.stream().mapToLong(AgentRun.View::jobsDone).sum(),
        runs.stream().mapToLong(AgentRun.View::jobsFailed).sum(),
        runs.stream().map(AgentRun.View::reason).filter(Objects::nonNull).findFirst().orElse(null));
  }

  /** What the runs of one trigger did, with the last one's state. */
  public record Outcome(RunState state, long jobsDone, long jobsFailed, String reason) {}

  private long triggers(String id) {
    return leases.timeLimited().get(tx -> CriteriaTable.get(tx, id).triggers());
  }

  private long seenTriggers(String id) {
    return leases
        .timeLimited()
        .get(tx ->
            tx.number("SELECT MAX(triggers_seen) FROM agent_schedule WHERE criteria_id = ?", id));
  }

  static void until(Callable<Boolean> condition) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).until(condition);
  }

  /** An agent's runs, newest first. */
  public List<AgentRun.View> runs(String id) {
    return reports.runs(id, null, Paging.of(1000, null)).items();
  }

  public List<FailedJob> failures(String id) {
    return reports.failures(id, new FailureFilter(null, null), Paging.of(1000, null)).items();
  }

  public AgentControls controls() {
    return controls;
  }

  public CriteriaEditor editor() {
    return editor;
  }

  public AgentReports reports() {
    return reports;
  }

  public Rollout rollout() {
    return rollout;
  }

  /** Lists this server again, after another's start on Derby has taken it for dead. */
  void announce() {
    servers.beat();
  }

  /** Stops ticking and renewing, as a server does that is frozen or dead. Its jobs go on. */
  void freeze() {
    workers.stop();
    renewals.stop();
  }

  /** Stops as a server does. */
  @Override
  public void close() {
    scheduler.stop(new Stopping());
    servers.stop(new Stopping());
    freeze();
    runs.stop();
  }
}
