package org.tallyhouse.platform.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.concurrent.Workers;

class MemoryBudgetTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  private final Workers workers = new Workers(Thread::new);

  /** An owner gets 800, large shares 1,400 together, and a share of up to 100 is small. */
  private final MemoryBudget budget = new MemoryBudget(1600, workers);

  @AfterEach
  void endAllWaiting() {
    workers.stop();
  }

  private MemoryBudget.Share now(String owner, long bytes) {
    return budget.take(owner, bytes, Duration.ZERO);
  }

  private void assertBusy(String owner, long bytes) {
    assertThatThrownBy(() -> now(owner, bytes))
        .isInstanceOfSatisfying(
            Refusal.class, e -> assertThat(e.kind()).isEqualTo(Refusal.Kind.BUSY));
  }

  private CompletableFuture<MemoryBudget.Share> waitFor(String owner, long bytes) {
    int before = budget.waiting();
    var share =
        CompletableFuture.supplyAsync(
            () -> budget.take(owner, bytes, LONG), task -> new Thread(task).start());
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(1))
        .until(() -> budget.waiting() > before);
    return share;
  }

  @Test
  void noOwnerGetsMoreThanHalf() {
    assertThat(now("ann", Long.MAX_VALUE).bytes()).isEqualTo(800);
    assertBusy("ann", 1);
    assertThat(now("bob", 600).bytes()).isEqualTo(600);
  }

  @Test
  void largeSharesLeaveRoomForSmallOnes() {
    now("ann", 800);
    now("bob", 600);
    assertBusy("cy", 101);
    now("cy", 100);
    now("dee", 100);
    assertBusy("eve", 1);
    assertThat(budget.held()).isEqualTo(1600);
  }

  @Test
  void aLargeShareIsOnlyPassedBySmallOnes() {
    MemoryBudget.Share first = now("ann", 800);
    var second = waitFor("bob", 800);

    assertBusy("cy", 200);
    now("cy", 100);
    assertThat(budget.takeUpTo("diff", 50, 400, Duration.ZERO).bytes()).isEqualTo(50);
    first.close();

    assertThat(second.join().bytes()).isEqualTo(800);
  }

  @Test
  void whoWaitsForTheirOwnWorkHoldsUpNobodyElse() {
    now("ann", 500);
    var second = waitFor("ann", 500);

    assertThat(now("bob", 800).bytes()).isEqualTo(800);
    assertThat(second).isNotDone();
  }

  @Test
  void oneOwnerCannotFillTheQueue() {
    now("ann", 800);
    for (int i = 0; i < MemoryBudget.MAX_WAITING_OF_OWNER; i++) {
      assertThat(waitFor("ann", 800)).isNotDone();
    }
    assertThatThrownBy(() -> budget.take("ann", 800, Duration.ofDays(1)))
        .isInstanceOf(Refusal.class);
    assertThat(waitFor("bob", 700)).isNotDone();
  }

  @Test
  void aStopEndsTheWaiting() {
    now("ann", 800);
    var second = waitFor("ann", 800);

    workers.stop();

    assertThatThrownBy(second::join).hasCauseInstanceOf(Workers.Stopped.class);
    assertThat(budget.waiting()).isZero();
  }

  @Test
  void aReservationGrowsShrinksAndIsGivenBackOnce() {
    try (Reservation reservation = new Reservation(budget, "ann", Duration.ZERO)) {
      reservation.atLeast(500);
      reservation.atLeast(700);
      reservation.atLeast(10);
      assertThat(budget.heldBy("ann")).isEqualTo(700);
      reservation.atMost(30);
      assertThat(budget.takeUpTo("ann", 10, 2000, Duration.ZERO).bytes()).isEqualTo(770);
      reservation.atMost(0);
    }
    assertThat(budget.held()).isEqualTo(770);
  }
}
