package org.tallyhouse.agents;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Proxies;
import org.tallyhouse.platform.db.Transaction;

/** The context of an agent's calls in one transaction. */
public final class JobContext implements AgentContext {
  private final Transaction tx;
  private final Criteria criteria;
  private final AgentContexts contexts;
  private final Clock clock;
  private boolean again;

  JobContext(Transaction tx, Criteria criteria, AgentContexts contexts, Clock clock) {
    this.tx = tx;
    this.criteria = criteria;
    this.contexts = contexts;
    this.clock = clock;
  }

  @Override
  public Connection connection() {
    return Proxies.of(Connection.class, (_, method, arguments) -> onConnection(method, arguments));
  }

  /**
   * An agent may not end the transaction, since its commit would bypass the check of the lease. A
   * close is ignored, so that agents can use try-with-resources.
   */
  private @Nullable Object onConnection(Method method, Object @Nullable [] arguments)
      throws Throwable {
    String name = method.getName();
    if (name.equals("close")) {
      return null;
    }
    if (name.equals("commit")
        || name.equals("setAutoCommit")
        || (name.equals("rollback") && arguments == null)) {
      throw new IllegalStateException(
          "An agent may not call " + name + ": return to commit, or throw to roll back");
    }
    Object result = Proxies.pass(tx.connection(), method, arguments);
    // Derby cannot stop a statement from outside, so one that keeps a ship node locked must stop
    // itself.
    if (result instanceof Statement statement
        && tx.dialect().isEmbedded()
        && tx.hotLockAge().isPresent()) {
      long seconds = criteria.duration(Criterion.NODE_LOCK_LIMIT).toSeconds();
      statement.setQueryTimeout((int) Math.min(seconds + 1, Integer.MAX_VALUE));
    }
    return result;
  }

  @Override
  public Criteria criteria() {
    return criteria;
  }

  @Override
  public Instant now() {
    return clock.instant();
  }

  @Override
  public <S> S service(Class<S> type) {
    return contexts.service(type, tx, criteria.id());
  }

  @Override
  public void runAgain() {
    again = true;
  }

  public boolean wantsToRunAgain() {
    return again;
  }
}
