package org.tallyhouse.platform.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.platform.memory.MemoryBudget.MEGABYTE;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.Refusal;

class AllowanceTest {
  private final List<Long> reserved = new ArrayList<>();

  private void spend(long megabytes) {
    Allowance.run(
        100 * MEGABYTE,
        bytes -> reserved.add(bytes / MEGABYTE),
        memory -> {
          memory.spend(megabytes * MEGABYTE, "A");
          return true;
        });
  }

  @Test
  void smallWorkReservesNothing() {
    spend(2);

    assertThat(reserved).isEmpty();
  }

  @Test
  void largerWorkIsRunAgainUntilItsShareIsEnough() {
    spend(9);

    assertThat(reserved).containsExactly(8L, 32L);
  }

  @Test
  void workThatOutgrowsTheLargestShareIsRefusedWithItsItem() {
    assertThatThrownBy(() -> spend(101))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.TOO_LARGE))
        .hasMessageContainingAll("Item A", "100 MB");
    assertThat(reserved).containsExactly(8L, 32L, 100L);
  }

  @Test
  void batchesOfSkewedSizesDoEachElementOnceAndInOrder() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      long[] sizes = random.ints(300, 0, 22).mapToLong(power -> 1L << power).toArray();
      List<Integer> all = IntStream.range(0, sizes.length).boxed().toList();
      List<Integer> done = new ArrayList<>();

      Allowance.run(
          100 * MEGABYTE,
          reserved::add,
          memory -> {
            memory.inBatches(
                all,
                64,
                batch -> {
                  batch.forEach(at -> memory.spend(sizes[at], "I" + at));
                  assertThat(batch.stream().mapToLong(at -> sizes[at]).sum())
                      .isLessThanOrEqualTo(2 * MEGABYTE);
                  done.addAll(batch);
                  return 0;
                });
            return true;
          });

      assertThat(done).as("seed %d", seed).isEqualTo(all);
    }
    assertThat(reserved).isEmpty();
  }

  @Test
  void whatBatchesKeepAddsUp() {
    Allowance.run(
        100 * MEGABYTE,
        bytes -> reserved.add(bytes / MEGABYTE),
        memory -> {
          memory.inBatches(
              List.of("A", "B", "C"),
              1,
              batch -> {
                memory.spend(MEGABYTE, batch.getFirst());
                return MEGABYTE;
              });
          return true;
        });

    assertThat(reserved).containsExactly(8L);
  }
}
