package org.tallyhouse.agents.control;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.AgentRegistry;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.FailedJob;
import org.tallyhouse.agents.history.FailureFilter;
import org.tallyhouse.agents.history.FailureTable;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.agents.history.RunTable;
import org.tallyhouse.agents.rollout.Backlogs;
import org.tallyhouse.agents.rollout.ServerTable;
import org.tallyhouse.agents.run.RunRequest;
import org.tallyhouse.agents.schedule.Schedules;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;

/** What operators can see of agents. */
@Exported
@Service
public final class AgentReports {
  /** A lock that is held now, by an agent or any other work. */
  public record Lock(String name, String server, Instant expiresAt) {}

  private final Database database;
  private final Leases leases;
  private final AgentRegistry registry;
  private final Backlogs backlogs;
  private final long version;
  private final Clock clock;

  @Inject
  public AgentReports(
      Database database,
      Leases leases,
      AgentRegistry registry,
      Backlogs backlogs,
      RolloutVersion version,
      Clock clock) {
    this.database = database;
    this.leases = leases;
    this.registry = registry;
    this.backlogs = backlogs;
    this.version = version.number();
    this.clock = clock;
  }

  /** The criteria whose id contains a text, sorted by id. */
  public Page<AgentStatus> list(String text, Paging paging) {
    List<StoredCriteria> rows =
        database.get(CriteriaTable::all).stream()
            .filter(stored ->
                stored.id().compareTo(paging.text(0, "")) > 0 && Text.holds(stored.id(), text))
            .toList();
    return paging.page(rows, stored -> List.of(stored.id())).map(this::statusOf);
  }

  public AgentStatus status(String id) {
    return statusOf(database.get(tx -> CriteriaTable.get(tx, id)));
  }

  private AgentStatus statusOf(StoredCriteria stored) {
    // The state is read before the count. Otherwise a run that ends between the two would show as
    // idle, with jobs pending that it has in fact done.
    AgentStatus.State state = database.get(tx -> stateOf(tx, stored));
    Long pending = backlogs.of(stored).map(PendingJobs::total).orElse(null);
    return database.get(tx -> {
      List<AgentRun.View> runs = RunTable.list(tx, stored.id(), null, Paging.of(1, null)).items();
      FailureTable.Counts failures = new FailureTable(stored.id()).count(tx);
      return new AgentStatus(
          stored.id(),
          stored.agentId(),
          state,
          runs.isEmpty() ? null : runs.getFirst(),
          stored.paused() ? null : nextRun(tx, stored).orElse(null),
          pending,
          failures.failed(),
          failures.waiting());
    });
  }

  private AgentStatus.State stateOf(Transaction tx, StoredCriteria stored) {
    if (stored.paused()) {
      return AgentStatus.State.PAUSED;
    }
    if (RunTable.running(tx).stream().anyMatch(run -> run.criteriaId().equals(stored.id()))) {
      return AgentStatus.State.RUNNING;
    }
    return registry.find(stored.agentId()).isPresent()
            || ServerTable.anyHasAgent(tx, stored.agentId())
        ? AgentStatus.State.IDLE
        : AgentStatus.State.ABSENT;
  }

  private Optional<Instant> nextRun(Transaction tx, StoredCriteria stored) {
    return registry
        .find(stored.agentId())
        .map(agent -> new RunRequest(stored, agent, version).criteria())
        .flatMap(criteria -> Schedules.read(tx).of(criteria).nextRun(stored, criteria, clock))
        .map(time -> Collections.max(List.of(time, clock.instant())));
  }

  /** The runs of some criteria, newest first. */
  public Page<AgentRun.View> runs(String id, @Nullable RunState state, Paging paging) {
    return database.get(tx -> RunTable.list(tx, CriteriaTable.get(tx, id).id(), state, paging));
  }

  /** The failed jobs of some criteria, by key. */
  public Page<FailedJob> failures(String id, FailureFilter filter, Paging paging) {
    return database.get(
        tx -> new FailureTable(CriteriaTable.get(tx, id).id()).list(tx, filter, paging));
  }

  public Page<Lock> locks() {
    return new Page<>(database.get(leases::live), null)
        .map(held -> new Lock(held.name(), held.holder(), held.expiresAt()));
  }
}
