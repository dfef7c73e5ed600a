package org.tallyhouse.agents.rollout;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.Optional;
import java.util.logging.Logger;
import org.tallyhouse.agents.AgentContexts;
import org.tallyhouse.agents.AgentFault;
import org.tallyhouse.agents.AgentRegistry;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;

/** Asks agents how many jobs wait. */
@Service
public final class Backlogs {
  private static final Logger LOG = Logger.getLogger(Backlogs.class.getName());

  private final Database database;
  private final AgentRegistry registry;
  private final long version;
  private final AgentContexts contexts;

  @Inject
  public Backlogs(
      Database database, AgentRegistry registry, RolloutVersion version, AgentContexts contexts) {
    this.database = database;
    this.registry = registry;
    this.version = version.number();
    this.contexts = contexts;
  }

  /** The jobs of some criteria; empty if their agent is not here, does not say, or fails to. */
  public Optional<PendingJobs> of(StoredCriteria stored) {
    try {
      return registry.find(stored.agentId()).flatMap(agent -> ask(agent, stored));
    } catch (AgentFault | DatabaseFailure | Refusal e) {
      LOG.warning(stored.id() + " cannot count its jobs: " + AgentFault.describe(e));
      return Optional.empty();
    }
  }

  private Optional<PendingJobs> ask(AbstractAgent<?> agent, StoredCriteria stored) {
    Criteria criteria = stored.criteria(agent, version);
    return database.get(
        tx -> {
          AgentContext context = contexts.open(tx, criteria);
          return AgentFault.guard(() -> requireNonNull(agent.getPendingJobs(context, criteria)));
        });
  }
}
