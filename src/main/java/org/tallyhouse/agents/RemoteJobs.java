package org.tallyhouse.agents;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;

/**
 * A built-in agent whose jobs may call another server, which must not happen in a transaction. A
 * run calls this in place of {@code executeJobs}.
 */
@Exported
public interface RemoteJobs<J> {
  /**
   * Makes the remote calls of some jobs, while no transaction is open. It may be repeated.
   *
   * @param transactions for reading what the calls need
   * @return the rest of the work, which is done in the jobs' transaction
   */
  Consumer<Transaction> prepare(Transactions transactions, List<J> jobs, Instant now);
}
