package org.tallyhouse.agents.schedule;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/** Lets a feature start an agent ahead of its schedule, on this server. */
@Exported
@Service
public final class Wakeups {
  private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

  /**
   * Runs an agent once a transaction has committed, or once more if it is running then. A paused
   * agent stays paused. A crash can lose the call, so the agent needs a schedule as well.
   */
  public void afterCommit(Transaction tx, String agentId) {
    tx.afterCommit(() -> listeners.forEach(listener -> listener.accept(agentId)));
  }

  void listen(Consumer<String> listener) {
    listeners.add(listener);
  }
}
