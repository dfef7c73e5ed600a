package org.tallyhouse.agents.rollout;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Logger;
import org.tallyhouse.agents.AgentContexts;
import org.tallyhouse.agents.AgentFault;
import org.tallyhouse.agents.AgentRegistry;
import org.tallyhouse.agents.Overdue;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.SharedCall;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Transaction;

/** Asks agents how many jobs wait. */
@Service
public final class Backlogs {
  private static final Logger LOG = Logger.getLogger(Backlogs.class.getName());

  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final Database database;
  private final AgentRegistry registry;
  private final long version;
  private final AgentContexts contexts;
  private final Executor threads;
  private final Map<String, SharedCall<Optional<PendingJobs>>> counts = new ConcurrentHashMap<>();

  @Inject
  public Backlogs(
      Database database,
      AgentRegistry registry,
      RolloutVersion version,
      AgentContexts contexts,
      Workers workers) {
    this.database = database;
    this.registry = registry;
    this.version = version.number();
    this.contexts = contexts;
    this.threads = workers.unboundedPool("agent-count");
  }

  /** The jobs of some criteria; empty if their agent is not here, does not say, or fails to. */
  public Optional<PendingJobs> of(StoredCriteria stored) {
    try {
      return registry.find(stored.agentId()).flatMap(agent -> ask(agent, stored));
    } catch (AgentFault | Overdue | DatabaseFailure | Refusal e) {
      LOG.warning(stored.id() + " cannot count its jobs: " + AgentFault.describe(e));
      return Optional.empty();
    }
  }

  private Optional<PendingJobs> ask(AbstractAgent<?> agent, StoredCriteria stored) {
    Criteria criteria = stored.criteria(agent, version);
    AtomicReference<Transaction> open = new AtomicReference<>();
    Optional<Optional<PendingJobs>> answer =
        counts
            .computeIfAbsent(stored.id(), _ -> new SharedCall<>(threads, TIMEOUT))
            .get(() ->
                database.get(tx -> {
                  open.set(tx);
                  AgentContext context = contexts.open(tx, criteria);
                  return AgentFault.guard(
                      () -> requireNonNull(agent.getPendingJobs(context, criteria)));
                }));
    if (answer.isEmpty()) {
      Optional.ofNullable(open.get()).ifPresent(tx -> tx.abort(threads));
      throw new Overdue("getPendingJobs has not returned within " + TIMEOUT + ".");
    }
    return answer.get();
  }
}
