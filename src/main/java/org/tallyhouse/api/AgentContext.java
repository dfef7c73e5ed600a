package org.tallyhouse.api;

import java.sql.Connection;
import java.time.Instant;

/** What one call of an agent works with. It is valid only during that call, on its thread. */
public interface AgentContext {
  /** The transaction's connection. The runner commits, rolls back and closes it. */
  Connection connection();

  /** The criteria of this run. */
  Criteria criteria();

  /** The server's time. */
  Instant now();

  /**
   * One of the product's services, working in this transaction.
   *
   * @throws IllegalArgumentException if the product offers none of this type
   */
  <S> S service(Class<S> type);

  /**
   * Says that the current job has more to do: once this step has committed, the job is executed
   * again in a new transaction. The run may end first, so {@code getJobs} must still find the job.
   * If this is called in a batch of jobs, the batch is rolled back and each job is run alone.
   */
  void runAgain();
}
