package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.users.User;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class DatabaseTest {
  private static final String INSERT =
      "INSERT INTO audit_log (acted_at, user_name, action, subject) VALUES (%d, 'race', 'test', 'ids')";

  @Test
  void generatedIdsNeverFailWhileOtherStatementsAreBeingCompiled() {
    Database database = TestDatabase.shared();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      // Each text is new to the database, and there are enough to use up its reserved ids often.
      IntStream.range(0, 600)
          .mapToObj(i ->
              CompletableFuture.runAsync(
                  () -> database.run(tx -> tx.update(INSERT.formatted(i))), threads))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdown();
    }

    long stored =
        database.get(tx -> tx.number("SELECT COUNT(*) FROM audit_log WHERE user_name = 'race'"));
    assertThat(stored).isEqualTo(600);
  }

  @Test
  void transactionsOfASessionStayApartAndGiveTheirConnectionBack() {
    try (HikariDataSource pool = TestDatabase.emptyDataSource();
        Database database = new Database(pool)) {
      database.run(tx -> tx.update("CREATE TABLE kept (n INTEGER)"));

      try (DatabaseSession session = database.openSession()) {
        session.run(tx -> tx.update("INSERT INTO kept VALUES (1)"));
        assertThatThrownBy(() ->
                session.run(tx -> {
                  tx.update("INSERT INTO kept VALUES (10)");
                  throw new IllegalStateException("undone");
                }))
            .hasMessage("undone");
        session.run(tx -> tx.update("INSERT INTO kept VALUES (100)"));
      }

      assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
      long sum = database.get(tx -> tx.number("SELECT SUM(n) FROM kept"));
      assertThat(sum).isEqualTo(101);
    }
  }

  @Test
  void sessionReusesItsConnectionButNeverSharesIt() {
    try (DatabaseSession session = TestDatabase.shared().openSession()) {
      // A connection is kept only for a moment, which a slow machine can miss.
      await()
          .until(() ->
              session.get(Transaction::connection).equals(session.get(Transaction::connection)));

      session.run(tx ->
          assertThat(
                  CompletableFuture.supplyAsync(() -> session.get(Transaction::connection)).join())
              .isNotSameAs(tx.connection()));
    }
  }

  @Test
  void closedDatabaseCountsAsAnOutage() {
    try (HikariDataSource pool = TestDatabase.emptyDataSource()) {
      Database database = new Database(pool);
      database.close();

      assertThatThrownBy(() -> database.run(_ -> {}))
          .isInstanceOfSatisfying(DatabaseFailure.class, e -> assertThat(e.isOutage()).isTrue());
    }
  }

  @Test
  void entitiesAreStillReadOnceANewerReleaseHasAddedAColumn() {
    try (HikariDataSource pool = TestDatabase.emptyDataSource();
        Database database = TestDatabase.migrated(pool)) {
      database.run(tx ->
          tx.update(
              "INSERT INTO app_user (name, password_hash, user_role, ship_nodes) VALUES ('a', 'b', 'VIEWER', '')"));
      Function<Transaction, List<User>> users = tx -> tx.select(User.class, "FROM app_user");
      // PostgreSQL's driver prepares a statement on the server at its fifth use.
      IntStream.range(0, 10).forEach(_ -> database.get(users));

      database.run(tx -> tx.update("ALTER TABLE app_user ADD COLUMN newer INTEGER"));

      assertThat(database.get(users)).hasSize(1);
    }
  }

  @Test
  void connectionsAreKeptBackForLeasesAndHealth() {
    try (HikariDataSource pool = TestDatabase.emptyDataSource();
        Database database = TestDatabase.migrated(pool)) {
      ExecutorService threads = Executors.newCachedThreadPool();
      CompletableFuture<Boolean> done = new CompletableFuture<>();
      List<CompletableFuture<Boolean>> callers =
          Stream.generate(() ->
                  CompletableFuture.supplyAsync(() -> database.get(_ -> done.join()), threads))
              .limit(50)
              .toList();
      try {
        await()
            .until(() -> pool.getHikariPoolMXBean().getActiveConnections() >= Connections.ORDINARY);

        assertThat(database.isWritable()).isTrue();
        assertThat(pool.getHikariPoolMXBean().getActiveConnections())
            .isEqualTo(Connections.ORDINARY);
      } finally {
        done.complete(true);
        threads.shutdown();
      }
      assertThat(callers).allMatch(CompletableFuture::join);
    }
  }
}
