package org.tallyhouse.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.staging.StagingRig.assertRefused;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.agents.AgentRig;
import org.tallyhouse.staging.importer.StagingImportAgent;
import org.tallyhouse.staging.purge.StagingExpiryAgent;
import org.tallyhouse.staging.purge.StagingPurgeAgent;
import org.tallyhouse.staging.transaction.FaultCode;
import org.tallyhouse.staging.transaction.ImportQueue;

@Tag("database")
class StagingAgentsTest {
  private static final String IMPORT = ImportQueue.AGENT_ID;

  private final StagingRig rig = new StagingRig();

  private static AgentRig importing(StagingRig server, long version) {
    return AgentRig.on(server.database, new StagingImportAgent(server.importer))
        .version(version)
        .wakeups(server.wakeups)
        .start();
  }

  private static long commitName(StagingRig server, String name) {
    long id = server.begin();
    server.set(id, server.articles(0, 1, name), null);
    server.commit(id);
    return id;
  }

  @Test
  void commitOrderHoldsAcrossRolloutVersions() {
    StagingRig older = new StagingRig(rig, 1);
    StagingRig newer = new StagingRig(rig, 2);
    try (AgentRig olderAgents = importing(older, 1);
        AgentRig newerAgents = importing(newer, 2)) {
      newerAgents.set(IMPORT, "IsBaseVersion", "N");
      // These commits wake no agent, so that each server runs only when it is told to.
      long first = commitName(new StagingRig(rig, 1), "first");
      long second = commitName(new StagingRig(rig, 2), "second");
      long third = commitName(new StagingRig(rig, 1), "third");

      newerAgents.run(IMPORT);
      assertThat(List.of(rig.status(first), rig.status(second))).containsOnly("Committed");

      olderAgents.run(IMPORT);
      assertThat(List.of(rig.status(first), rig.status(second), rig.status(third)))
          .containsExactly("Processed", "Committed", "Committed");

      newerAgents.ticking().set(IMPORT, "IsBaseVersion", "Y").run(IMPORT);
      await().until(() -> rig.status(third).equals("Processed"));
      assertThat(rig.stored("Article", "0")).containsEntry("Name", "third");
    }
  }

  @Test
  void idleTransactionExpiresAndIsPurgedThirtyDaysLater() {
    long idle = rig.begin();
    rig.set(idle, rig.articles(0, 10_000, "x"), "batch");
    long busy = rig.begin();
    try (AgentRig agents =
        AgentRig.on(rig.database, new StagingExpiryAgent(), new StagingPurgeAgent(rig.entities))
            .clock(rig.clock)
            .start()) {
      rig.clock.advance(Duration.ofHours(23));
      rig.set(busy, rig.articles(0, 1, "x"), null);
      rig.clock.advance(Duration.ofHours(2));
      agents.run("STAGING_EXPIRY");

      assertThat(List.of(rig.status(idle), rig.status(busy))).containsExactly("Expired", "Open");
      assertRefused(FaultCode.TRANSACTION_CLOSED, () -> rig.commit(idle));

      rig.commit(busy);
      rig.clock.advance(Duration.ofDays(29));
      agents.run("STAGING_PURGE");
      assertThat(rowsOf(idle)).isEqualTo(12);

      rig.clock.advance(Duration.ofDays(2));
      assertThat(agents.run("STAGING_PURGE").jobsFailed()).isZero();
      assertRefused(FaultCode.UNKNOWN_TRANSACTION, () -> rig.status(idle));
      assertThat(rowsOf(idle)).isZero();
      rig.process(busy);
      assertThat(rig.results(busy, "Article")).containsExactly("Created");
    }
  }

  private long rowsOf(long id) {
    return Stream.of("staging_chunk", "staging_batch", "staging_count")
        .map(table -> "SELECT COUNT(*) FROM " + table + " WHERE transaction_id = ?")
        .mapToLong(sql -> rig.database.get(tx -> tx.number(sql, id)))
        .sum();
  }
}
