package org.tallyhouse.agents.web;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.tallyhouse.agents.control.AgentReports;
import org.tallyhouse.agents.control.AgentStatus;
import org.tallyhouse.agents.rollout.Rollout;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.paging.Paging;

/**
 * Gauges of what needs an operator's attention. They are read from the database, so all servers
 * agree.
 */
@Dependent
class AgentMetrics {
  void register(
      @Observes Starting event, MetricRegistry registry, AgentReports reports, Rollout rollout) {
    Paging all = Paging.of(Paging.MAX_LIMIT, null);
    registry.gauge(
        "tallyhouse.agents.failing",
        () -> reports.list("", all).items().stream().filter(AgentStatus::needsAttention).count());
    registry.gauge(
        "tallyhouse.jobs.stranded",
        () -> rollout.versions().items().stream().mapToLong(Rollout.Version::strandedJobs).sum());
  }
}
