package org.tallyhouse.agents.rollout;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.AgentRegistry;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.agents.criteria.VersionRange;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.paging.Page;

/** The state of a rollout, from the live servers' criteria and the agents' own counts. */
@Exported
@Service
public final class Rollout {
  /**
   * One rollout version.
   *
   * @param version null for the rows that have no stamp
   * @param pendingJobs the jobs stamped with it
   * @param strandedJobs those of them that no live server would take
   * @param safeToStop whether no job would be stranded without its servers
   * @param reasons why it is not safe to stop
   */
  public record Version(
      @Nullable String version,
      int liveServers,
      List<String> servers,
      long pendingJobs,
      long strandedJobs,
      boolean safeToStop,
      List<String> reasons) {}

  private final Database database;
  private final AgentRegistry registry;
  private final Backlogs backlogs;

  @Inject
  public Rollout(Database database, AgentRegistry registry, Backlogs backlogs) {
    this.database = database;
    this.registry = registry;
    this.backlogs = backlogs;
  }

  public Page<Version> versions() {
    List<ServerTable.Server> live = database.get(ServerTable::live);
    RolloutAssessment assessment = new RolloutAssessment(live);
    for (StoredCriteria stored : database.get(CriteriaTable::all)) {
      Set<Long> versions =
          live.stream()
              .filter(server -> server.agentIds().contains(stored.agentId()))
              .map(ServerTable.Server::version)
              .collect(Collectors.toSet());
      registry
          .find(stored.agentId())
          .ifPresentOrElse(
              agent -> add(assessment, stored, agent, versions),
              () -> assessment.addUnknown(stored.id(), versions));
    }
    return new Page<>(assessment.versions(), null);
  }

  private void add(
      RolloutAssessment assessment,
      StoredCriteria stored,
      AbstractAgent<?> agent,
      Set<Long> versions) {
    Map<Long, VersionRange> rangesByVersion = new HashMap<>();
    try {
      versions.forEach(v -> rangesByVersion.put(v, VersionRange.of(stored.criteria(agent, v))));
    } catch (Refusal _) {
      assessment.addUnknown(stored.id(), versions);
      return;
    }
    backlogs
        .of(stored)
        .filter(jobs -> jobs.total() == 0 || !jobs.byVersion().isEmpty())
        .ifPresentOrElse(
            jobs -> assessment.addJobs(stored.id(), rangesByVersion, jobs.byVersion()),
            () -> assessment.addUncounted(stored.id(), rangesByVersion));
  }
}
