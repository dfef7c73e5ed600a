package org.tallyhouse.agents.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.agents.AgentRig;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class RunHistoryPurgeTest {
  private static final String INSERT =
      """
      INSERT INTO agent_run (criteria_id, server_name, rollout_version, lock_token, state,
        started_at, jobs_done, jobs_failed)
      VALUES ('AGED', 'old', 0, 'none', ?, ?, 0, 0)\
      """;

  @Test
  void onlyEndedRunsPastTheirRetentionGo() {
    Database database = TestDatabase.shared();
    RunHistoryPurge purge = new RunHistoryPurge();
    try (AgentRig rig = AgentRig.on(database, purge).start()) {
      Instant old = Instant.now().minus(Duration.ofDays(31));
      database.run(tx -> {
        tx.batch(INSERT, Collections.nCopies(2500, old), at -> Transaction.values("FAILED", at));
        tx.update(INSERT, "RUNNING", old);
        tx.update(INSERT, "COMPLETED", old.plus(Duration.ofDays(2)));
      });
      rig.run(purge.getAgentId());

      List<String> left =
          database.get(tx ->
              tx.list(
                  "SELECT state FROM agent_run WHERE criteria_id = 'AGED' ORDER BY id",
                  row -> row.getString(1)));
      assertThat(left).containsExactly("RUNNING", "COMPLETED");
    }
  }
}
