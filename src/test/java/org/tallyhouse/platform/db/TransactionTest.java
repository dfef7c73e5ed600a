package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tallyhouse.access.users.User;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TransactionTest {
  private static final HikariDataSource POOL = TestDatabase.emptyDataSource();
  private static final Database DATABASE = TestDatabase.migrated(POOL);
  private static final String INSERT =
      "INSERT INTO app_user (name, password_hash, user_role, ship_nodes) VALUES (?, '', 'ADMIN', '')";

  @BeforeEach
  void removeUsers() {
    DATABASE.run(tx -> tx.update("DELETE FROM app_user"));
  }

  @AfterEach
  void noConnectionIsLeftOut() {
    assertThat(POOL.getHikariPoolMXBean().getActiveConnections()).isZero();
  }

  @AfterAll
  static void close() {
    DATABASE.close();
    POOL.close();
  }

  private static List<String> names(Transaction tx) {
    return tx.list("SELECT name FROM app_user ORDER BY name", row -> row.getString(1));
  }

  private static DatabaseFailure deadlock() {
    return new DatabaseFailure(new SQLException("deadlock", "40001"));
  }

  @Test
  void entitiesAndSqlShareOneConnectionAndSeeEachOthersChanges() {
    DATABASE.run(tx -> {
      tx.update(INSERT, "ann");
      tx.update(INSERT, "bob");
      assertThat(tx.find(User.class, "ann")).isPresent();
      tx.entities().remove(tx.lock(User.class, "ann").orElseThrow());

      assertThat(names(tx)).containsExactly("bob");
      assertThat(POOL.getHikariPoolMXBean().getActiveConnections()).isOne();
    });
  }

  @Test
  void commitWritesChangesThatWereNeverFlushed() {
    DATABASE.run(tx -> tx.update(INSERT, "ann"));

    DATABASE.run(tx -> tx.entities().remove(tx.lock(User.class, "ann").orElseThrow()));

    assertThat(DATABASE.get(TransactionTest::names)).isEmpty();
  }

  /** EclipseLink lends out only fifty such connections at a time, so a leak would hang this. */
  @Test
  void failureUndoesEntitiesAndSqlAlikeAndLeaksNothing() {
    DATABASE.run(tx -> tx.update(INSERT, "ann"));

    for (int i = 0; i < 120; i++) {
      boolean error = i % 2 == 0;
      assertThatThrownBy(() ->
              DATABASE.run(tx -> {
                tx.entities().remove(tx.lock(User.class, "ann").orElseThrow());
                tx.update(INSERT, "bob");
                if (error) {
                  throw new OutOfMemoryError("undone");
                }
                throw new IllegalStateException("undone");
              }))
          .hasMessage("undone");
    }

    assertThat(DATABASE.get(TransactionTest::names)).containsExactly("ann");
  }

  @Test
  void hookThatFailsNeverRunsCommittedWorkAgain() {
    AtomicInteger attempts = new AtomicInteger();
    List<String> seenByNextHook = new ArrayList<>();

    int result =
        DATABASE.get(tx -> {
          tx.afterCommit(() -> {
            throw deadlock();
          });
          tx.afterCommit(() -> seenByNextHook.addAll(DATABASE.get(TransactionTest::names)));
          return tx.update(INSERT, "user " + attempts.incrementAndGet());
        });

    assertThat(result).isOne();
    assertThat(attempts).hasValue(1);
    assertThat(seenByNextHook).containsExactly("user 1");
  }

  @Test
  void onlyTheAttemptThatCommitsRunsItsHooks() {
    AtomicInteger attempts = new AtomicInteger();
    List<Integer> hooks = new ArrayList<>();

    DATABASE.run(tx -> {
      int attempt = attempts.incrementAndGet();
      tx.update(INSERT, "user " + attempt);
      tx.afterCommit(() -> hooks.add(attempt));
      if (attempt < 3) {
        throw deadlock();
      }
    });

    assertThat(hooks).containsExactly(3);
    assertThat(DATABASE.get(TransactionTest::names)).containsExactly("user 3");
  }

  @Test
  @Tag("derby")
  void aDerbyConnectionThatHasWrittenOrReadALargeValueIsClosed() {
    DATABASE.run(tx -> tx.update("CREATE TABLE large_value (content BLOB(2M))"));
    Function<Consumer<Transaction>, Connection> usedFor =
        work ->
            DATABASE.get(tx -> {
              work.accept(tx);
              return Assertions.assertDoesNotThrow(() -> tx.connection().unwrap(Connection.class));
            });
    Consumer<Transaction> read =
        tx -> tx.list("SELECT content FROM large_value", row -> row.getBytes(1));

    List<Connection> connections =
        List.of(
            usedFor.apply(tx -> tx.update("INSERT INTO large_value VALUES (?)", new byte[1 << 20])),
            usedFor.apply(read),
            usedFor.apply(tx -> tx.update("UPDATE large_value SET content = ?", new byte[100])),
            usedFor.apply(read));

    assertThat(connections)
        .extracting(Connection::isClosed)
        .containsExactly(true, true, false, false);
  }
}
