package org.tallyhouse.agents;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Leases;

/** Looks at the stored criteria and schedules on every tick, and starts the runs that are due. */
@Service
final class Scheduler {

  private record Snapshot(List<StoredCriteria> criteria, ScheduleTable schedules) {}

  private final Database database;
  private final Leases leases;
  private final AgentRegistry registry;
  private final Runner runner;
  private final long version;
  private final Clock clock;
  private final KeyedExecutor ticks;
  private final Set<String> wokenAgents = ConcurrentHashMap.newKeySet();
  private final Set<String> wokenCriteria = ConcurrentHashMap.newKeySet();
  private volatile boolean started;

  @Inject
  Scheduler(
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
    this.ticks =
        workers.keyed(workers.pool("agent-ticks", 1), key -> "Agents cannot be started now");
    wakeups.listen(this::wake);
  }

  /** Gives each new agent its first criteria. Runs begin once all features have started. */
  void start(@Observes @Priority(Integer.MAX_VALUE) Starting event) {
    for (String id : registry.ids()) {
      String owner =
          database.get(
              tx -> {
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
  void stop(@Observes @Priority(0) Stopping event) {
    started = false;
    runner.stop();
  }

  private void wake(String agentId) {
    wokenAgents.add(agentId);
    tick();
  }

  /** Returns at once. Ticks that come while one is waiting count as that one. */
  void tick() {
    if (started) {
      ticks.executeUnlessWaiting("tick", this::startWhatIsDue);
    }
  }

  private void startWhatIsDue() {
    Snapshot now = database.get(tx -> new Snapshot(CriteriaTable.all(tx), new ScheduleTable(tx)));
    runner.review(now.criteria());
    Set<String> woken = new HashSet<>(wokenAgents);
    wokenAgents.removeAll(woken);
    now.criteria().stream()
        .filter(stored -> woken.contains(stored.agentId()))
        .forEach(stored -> wokenCriteria.add(stored.id()));
    for (StoredCriteria stored : now.criteria()) {
      registry.find(stored.agentId()).ifPresent(agent -> consider(stored, agent, now.schedules()));
    }
  }

  private void consider(StoredCriteria stored, AbstractAgent<?> agent, ScheduleTable schedules) {
    Turn turn = new Turn(stored, agent, version, wokenCriteria.contains(stored.id()));
    if (schedules.find(turn.criteria()).isEmpty()) {
      leases.timeLimited().get(tx -> ScheduleTable.insertIfAbsent(tx, turn.criteria()));
    }
    if (turn.isDue(schedules, clock)) {
      runner.offer(
          turn,
          () -> wokenCriteria.remove(stored.id()),
          () -> {
            if (wokenCriteria.contains(stored.id())) {
              tick();
            }
          });
    }
  }
}
