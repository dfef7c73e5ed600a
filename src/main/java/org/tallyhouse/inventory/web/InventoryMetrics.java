package org.tallyhouse.inventory.web;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadTrends;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.reprocess.Errors;

/**
 * Gauges of the things that need an operator's attention. They are read from the database, so all
 * servers report the same values.
 */
@Dependent
class InventoryMetrics {
  void register(
      @Observes Starting event,
      MetricRegistry registry,
      Loads loads,
      LoadTrends trends,
      Errors errors) {
    registry.gauge(
        named("tallyhouse.nodes.late", "Ship nodes whose last count is older than usual"),
        () -> trends.lateNodes().size());
    for (LoadState state : LoadState.values()) {
      registry.gauge(
          named("tallyhouse.loads", "Loads in a state"),
          () -> loads.count(state),
          new org.eclipse.microprofile.metrics.Tag("state", state.name()));
    }
    registry.gauge(
        named("tallyhouse.loads.overdue", "Loads whose messages have stopped coming"),
        loads::countOverdue);
    registry.gauge(
        named("tallyhouse.loads.aside", "Loads that were set aside after crashes"),
        loads::countSetAside);
    registry.gauge(named("tallyhouse.errors.open", "Open reprocess errors"), errors::countOpen);
  }

  private static Metadata named(String name, String description) {
    return Metadata.builder().withName(name).withDescription(description).build();
  }
}
