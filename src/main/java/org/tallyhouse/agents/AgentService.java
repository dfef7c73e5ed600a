package org.tallyhouse.agents;

import org.tallyhouse.api.AgentContext;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;

/**
 * Something that agents get from {@link AgentContext#service}. A feature offers it by implementing
 * this in a {@code @Service}. The product's own agents can also ask for their {@link Transaction}.
 *
 * @param <S> an interface of the package api
 */
@Exported
public interface AgentService<S> {
  Class<S> type();

  /** The service for one transaction of an agent, in whose name it acts. */
  S open(Transaction tx, String criteriaId);
}
