package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
@Tag("external")
class HeartbeatTest {
  private final HikariDataSource pool = TestDatabase.emptyDataSource();
  private final Database database = TestDatabase.migrated(pool);
  private final Workers workers = new Workers(Thread::new);

  @BeforeEach
  void start() {
    Settings settings = new Settings(Map.of("tallyhouse.db.silence.timeout", "PT2S")::get);
    new Heartbeat(database, workers, settings).start(new Starting());
  }

  @AfterEach
  void stop() {
    workers.stop();
    database.close();
    pool.close();
  }

  @Test
  void longStatementIsNotTakenForSilence() {
    long answer = database.get(tx -> tx.number("SELECT 7 FROM pg_sleep(3)"));

    assertThat(answer).isEqualTo(7);
  }

  /** No socket timeout would end the write, which is larger than the buffers on its way. */
  @Test
  void silenceEndsABlockedWriteAndWorkGoesOnAfterwards() {
    CompletableFuture<Boolean> begun = new CompletableFuture<>();
    CompletableFuture<Boolean> frozen = new CompletableFuture<>();
    CompletableFuture<Long> call =
        CompletableFuture.supplyAsync(() ->
            database.get(tx -> {
              begun.complete(true);
              frozen.join();
              return tx.number("SELECT length(?)", (Object) new byte[50 << 20]);
            }));
    begun.join();

    Programs.whileFrozen(
        Postgres.shared()::processes,
        () -> {
          frozen.complete(true);
          assertThat(call)
              .failsWithin(Duration.ofSeconds(60))
              .withThrowableThat()
              .withMessageContaining("The database does not answer");
          assertThat(database.isWritable()).isFalse();
        });

    await().atMost(Duration.ofSeconds(60)).until(database::isWritable);
  }

  @Test
  void transactionsHaveTimeoutsAndMigrationsHaveNone() throws SQLException {
    try (Connection connection = database.forMigrations().getConnection();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SHOW lock_timeout")) {
      row.next();
      assertThat(row.getString(1)).isEqualTo("0");
      assertThat(connection.getNetworkTimeout()).isZero();
    }
    String sql =
        "SELECT current_setting('lock_timeout') || ' ' || current_setting('idle_in_transaction_session_timeout')";
    Optional<String> timeouts = database.get(tx -> tx.one(sql, row -> row.getString(1)));
    assertThat(timeouts).contains("15s 1min");
  }
}
