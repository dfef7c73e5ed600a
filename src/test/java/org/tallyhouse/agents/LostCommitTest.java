package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.Proxies;
import org.tallyhouse.testing.TestDatabase;

/** A commit that succeeds while its caller sees a broken connection. */
@Tag("database")
class LostCommitTest {
  private final AtomicReference<Thread> victim = new AtomicReference<>();

  /** Passes every call on, and puts the connections that it hands out behind the same. */
  private <T> T losingAnAnswer(Class<T> type, Object real) {
    return Proxies.of(type, (_, method, arguments) -> call(real, method, arguments));
  }

  private Object call(Object real, Method method, Object[] arguments) throws Throwable {
    Object result = Proxies.pass(real, method, arguments);
    if (method.getName().equals("commit") && victim.compareAndSet(Thread.currentThread(), null)) {
      throw new SQLException("The connection broke", "08006");
    }
    return method.getReturnType() == Connection.class
        ? losingAnAnswer(Connection.class, result)
        : result;
  }

  @Test
  void groupWhoseCommitIsInDoubtIsNotDoneTwice() {
    DataSource pool = losingAnAnswer(DataSource.class, TestDatabase.emptyDataSource());
    RowAgent agent = new RowAgent(TestDatabase.migrated(pool)).add(6, 0L);
    AtomicBoolean first = new AtomicBoolean(true);
    agent.after =
        (_, _) ->
            victim.compareAndSet(null, first.getAndSet(false) ? Thread.currentThread() : null);
    try (AgentRig rig = agent.rig().start()) {
      AgentRig.Outcome outcome = rig.set(agent.id, "JobsPerTransaction", "3").run(agent.id);

      assertThat(outcome.jobsFailed()).isEqualTo(3);
      assertThat(agent.count("done = 1")).isEqualTo(6);
      rig.run(agent.id);
      assertThat(rig.failures(agent.id)).isEmpty();
      assertThat(agent.count("done = 1")).isEqualTo(6);
    }
  }
}
