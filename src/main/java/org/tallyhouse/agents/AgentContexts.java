package org.tallyhouse.agents;

import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/** Makes the contexts that agents and user exits are called with. */
@Exported
@Service
public final class AgentContexts {
  private final Iterable<AgentService<?>> services;
  private final Map<Class<?>, AgentService<?>> byType = new ConcurrentHashMap<>();
  private final Clock clock;

  @Inject
  AgentContexts(@Any Instance<AgentService<?>> services, Clock clock) {
    this((Iterable<AgentService<?>>) services, clock);
  }

  /** The services are looked up on first use, so that they may depend on this class. */
  public AgentContexts(Iterable<AgentService<?>> services, Clock clock) {
    this.services = services;
    this.clock = clock;
  }

  /** A context in the caller's own transaction, for a call outside any run. */
  public AgentContext open(Transaction tx, Criteria criteria) {
    return forJobs(tx, criteria);
  }

  public JobContext forJobs(Transaction tx, Criteria criteria) {
    return new JobContext(tx, criteria, this, clock);
  }

  <S> S service(Class<S> type, Transaction tx, String criteriaId) {
    return type.cast(
        type == Transaction.class
            ? tx
            : byType.computeIfAbsent(type, this::find).open(tx, criteriaId));
  }

  private AgentService<?> find(Class<?> type) {
    for (AgentService<?> service : services) {
      if (service.type() == type) {
        return service;
      }
    }
    throw new IllegalArgumentException("Tallyhouse offers agents no " + type.getName());
  }
}
