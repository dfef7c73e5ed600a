package org.tallyhouse.agents.schedule;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.AgentRegistry;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.agents.run.RunRequest;
import org.tallyhouse.agents.run.RunSchedule;
import org.tallyhouse.agents.run.Runner;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/** Looks at the stored criteria and schedules on every tick, and starts the runs that are due. */
@Service
public final class Scheduler {
  private record Snapshot(List<StoredCriteria> criteria, Schedules schedules) {}

  private final Database database;
  private final Leases leases;
  private final AgentRegistry registry;
  private final Runner runner;
  private final long version;
  private final Clock clock;
  private final KeyedExecutor ticks;

  /** The agents that a feature has woken since the last tick. */
  private final Set<String> wokenAgents = ConcurrentHashMap.newKeySet();

  /** The criteria of woken agents. They are due, whatever their schedule, until a run begins. */
  private final Set<String> wokenCriteria = ConcurrentHashMap.newKeySet();

  private volatile boolean started;

  @Inject
  public Scheduler(
      Database database,
      Leases leases,
      AgentRegistry registry,
      Runner runner,
      Wakeups wakeups,
      Workers workers,
      RolloutVersion version,
      Clock clock) {
    this.database = database;
    this.leases = leases;
    this.registry = registry;
    this.runner = runner;
    this.version = version.number();
    this.clock = clock;
    this.ticks = workers.keyed(workers.pool("agent-ticks", 1), _ -> "Agents cannot be started now");
    wakeups.listen(this::wake);
  }

  /** Gives each new agent its first criteria. Runs begin once all features have started. */
  public void start(@Observes @Priority(Integer.MAX_VALUE) Starting event) {
    for (String id : registry.ids()) {
      String owner =
          database.get(tx -> {
            if (CriteriaTable.find(tx, id).isEmpty()) {
              CriteriaTable.insert(tx, id, id, clock.instant());
            }
            return CriteriaTable.get(tx, id).agentId();
          });
      if (!owner.equals(id)) {
        throw new BadSetting("The agent " + id + " has the id of some criteria of " + owner + ".");
      }
    }
    started = true;
  }

  /** Ends the runs before the features that they use stop. */
  public void stop(@Observes @Priority(0) Stopping event) {
    started = false;
    runner.stop();
  }

  private void wake(String agentId) {
    wokenAgents.add(agentId);
    tick();
  }

  /** Looks for due runs in the background. Ticks that pile up behind a slow one count as one. */
  public void tick() {
    if (started) {
      ticks.executeUnlessWaiting("tick", this::startWhatIsDue);
    }
  }

  private void startWhatIsDue() {
    Snapshot now = database.get(tx -> new Snapshot(CriteriaTable.all(tx), Schedules.read(tx)));
    runner.endOutdatedRuns(now.criteria());
    Set<String> woken = new HashSet<>(wokenAgents);
    wokenAgents.removeAll(woken);
    now.criteria().stream()
        .filter(stored -> woken.contains(stored.agentId()))
        .forEach(stored -> wokenCriteria.add(stored.id()));
    for (StoredCriteria stored : now.criteria()) {
      registry.find(stored.agentId()).ifPresent(agent -> consider(stored, agent, now.schedules()));
    }
  }

  private void consider(StoredCriteria stored, AbstractAgent<?> agent, Schedules schedules) {
    RunRequest request = new RunRequest(stored, agent, version);
    if (schedules.find(request.criteria()).isEmpty()) {
      leases.timeLimited().run(tx -> createSchedule(tx, request.criteria()));
    }
    CriteriaSchedule schedule = new CriteriaSchedule(stored, request.criteria());
    if (schedule.isDue(schedules)) {
      runner.offer(request, schedule);
    }
  }

  private static void createSchedule(Transaction tx, Criteria criteria) {
    Schedules current = Schedules.read(tx);
    if (current.find(criteria).isEmpty()) {
      ScheduleTable.insert(tx, current.of(criteria));
    }
  }

  /** The schedule of one set of criteria, for the run that one tick asks for. */
  private final class CriteriaSchedule implements RunSchedule {
    private final StoredCriteria stored;
    private final Criteria criteria;

    CriteriaSchedule(StoredCriteria stored, Criteria criteria) {
      this.stored = stored;
      this.criteria = criteria;
    }

    boolean isDue(Schedules schedules) {
      return !stored.paused()
          && (wokenCriteria.contains(stored.id())
              || schedules.of(criteria).isDue(stored, criteria, clock));
    }

    @Override
    public boolean isDue(Transaction tx) {
      return isDue(Schedules.read(tx));
    }

    @Override
    public void save(Transaction tx, Instant startedAt, @Nullable Instant extraRunAt) {
      ScheduleTable.update(
          tx,
          new Schedule(
              stored.id(), Schedule.versionOf(criteria), startedAt, stored.triggers(), extraRunAt));
    }

    @Override
    public void begun() {
      wokenCriteria.remove(stored.id());
    }

    /** A wake-up during the run needs another run, because this one may have missed its jobs. */
    @Override
    public void ended() {
      if (wokenCriteria.contains(stored.id())) {
        tick();
      }
    }
  }
}
