package org.tallyhouse.platform.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class LeasesTest {
  private final Database database = TestDatabase.shared();

  /** Leases that are never renewed. */
  private Leases leases(String term) {
    return new Leases(
        database, new Workers(Thread::new), new Settings(Map.of("tallyhouse.lease", term)::get));
  }

  @Test
  void ofRivalsThatRaceExactlyOneWins() {
    Leases leases = leases("PT30S");
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (int round = 0; round < 25; round++) {
      List<CompletableFuture<Optional<Leases.Lease>>> tries =
          Stream.of("race a", "race a", "race b", "race c")
              .map(name ->
                  CompletableFuture.supplyAsync(
                      () -> leases.acquire(name, new LockRange("race", 0, 1)), threads))
              .toList();
      List<Leases.Lease> won = tries.stream().flatMap(each -> each.join().stream()).toList();

      assertThat(won).hasSize(1);
      won.getFirst().close();
    }
    threads.shutdown();
  }

  @Test
  void expiredLeaseHoldsUntilItIsTakenAndThenCannotFreeItsSuccessors() {
    Leases.Lease old = leases("PT1S").acquire("expiring").orElseThrow();
    Leases others = leases("PT30S");
    await()
        .until(() ->
            database.get(others::live).stream().noneMatch(held -> held.name().equals("expiring")));
    old.run(_ -> {});

    try (Leases.Lease next = others.acquire("expiring").orElseThrow()) {
      assertThatThrownBy(() -> old.run(_ -> {})).isInstanceOf(Leases.Lost.class);
      old.close();
      next.run(_ -> {});
      assertThat(others.acquire("expiring")).isEmpty();
    }
  }

  @Test
  void workThatCatchesAnErrorIsNeverUndoneInSilence() {
    String insert = "INSERT INTO change_clock (name, last_stamp) VALUES ('caught', 0)";
    try (Leases.Lease lease = leases("PT30S").acquire("catching").orElseThrow()) {
      Throwable told =
          catchThrowable(() ->
              lease.run(tx -> {
                tx.update(insert);
                assertThatThrownBy(() -> tx.update(insert)).isInstanceOf(DatabaseFailure.class);
              }));

      long stored =
          database.get(tx -> tx.number("SELECT COUNT(*) FROM change_clock WHERE name = 'caught'"));
      assertThat(stored).isEqualTo(Postgres.isChosen() ? 0 : 1);
      assertThat(told != null).isEqualTo(Postgres.isChosen());
    }
  }

  @Test
  void rangesExcludeEachOtherOnlyWhereTheyOverlapOnOneResource() {
    Leases leases = leases("PT30S");
    try (Leases.Lease first = leases.acquire("r 3-5", new LockRange("r", 3, 5)).orElseThrow()) {
      assertThat(leases.acquire("r 5-9", new LockRange("r", 5, 9))).isEmpty();
      assertThat(leases.acquire("r 0-3", new LockRange("r", 0, 3))).isEmpty();
      assertThat(leases.acquire("r 3-5")).isEmpty();
      leases.acquire("r 6-9", new LockRange("r", 6, 9)).orElseThrow().close();
      leases.acquire("s 3-5", new LockRange("s", 3, 5)).orElseThrow().close();
      first.run(_ -> {});
    }
  }

  @Test
  void expiredRangeIsTakenOverUnderAnotherName() {
    Leases.Lease old = leases("PT1S").acquire("t 1", new LockRange("t", 1, 1)).orElseThrow();
    Leases others = leases("PT30S");

    await()
        .until(() -> others.acquire("t 0-2", new LockRange("t", 0, 2)), Optional::isPresent)
        .orElseThrow()
        .close();

    try (DatabaseSession session = database.openSession()) {
      assertThatThrownBy(() -> old.in(session).run(_ -> {})).isInstanceOf(Leases.Lost.class);
    }
  }
}
