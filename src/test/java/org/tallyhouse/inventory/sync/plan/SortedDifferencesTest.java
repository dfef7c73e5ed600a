package org.tallyhouse.inventory.sync.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

class SortedDifferencesTest {
  private final ExecutorService executor = Executors.newSingleThreadExecutor();

  @TempDir Path folder;

  @AfterEach
  void stop() {
    executor.shutdownNow();
  }

  /**
   * The budgets give a run for each difference, runs of less and more than a block, and no file at
   * all.
   */
  @ParameterizedTest
  @CsvSource({
    "1, 0, 200",
    "2, 20000, 5000",
    "3, 100000, 5000",
    "4, 100000, 20000",
    "5, 9000000, 5000",
    "6, 20000, 0"
  })
  void agreesWithASortedList(int seed, long maxBytes, int count) throws IOException {
    Random random = new Random(seed);
    List<Difference> added = differences(random, count);
    List<Difference> expected = new ArrayList<>(added);
    expected.sort(Comparator.comparing(Difference::key));

    try (SortedDifferences sorted = new SortedDifferences(folder, maxBytes, executor)) {
      added.forEach(sorted::add);
      for (int from = 0, to; from < count; from = to) {
        int wanted = 1 + random.nextInt(300);
        boolean wholeItems = random.nextBoolean();
        BiPredicate<SupplyKey, SupplyKey> together =
            (last, next) -> wholeItems && last.itemId().equals(next.itemId());
        to = Math.min(count, from + wanted);
        while (to < count && together.test(expected.get(to - 1).key(), expected.get(to).key())) {
          to++;
        }
        assertThat(sorted.take(wanted, together)).isEqualTo(expected.subList(from, to));
      }
      assertThat(sorted.take(1, (_, _) -> true)).isEmpty();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailureInTheBackgroundReachesTheCallerAsItWasThrown() throws IOException {
    List<Runnable> waiting = new ArrayList<>();
    SortedDifferences sorted = new SortedDifferences(folder, 0, waiting::add);
    differences(new Random(1), 1).forEach(sorted::add);
    sorted.close();
    waiting.forEach(Runnable::run);

    assertThatThrownBy(() -> sorted.take(1, (_, _) -> false))
        .isInstanceOf(UncheckedIOException.class);
  }

  /**
   * Differences of all kinds with different keys, some of them not ASCII, about five to an item.
   */
  private static List<Difference> differences(Random random, int count) {
    List<Difference> differences = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String itemId = (random.nextBoolean() ? "Z" : "Ä") + random.nextInt(count / 10 + 1);
      differences.add(
          new Difference(
              SupplyKey.of(itemId, "lot " + i),
              random.nextInt(),
              random.nextInt(),
              random.nextInt(),
              Supply.TRACK,
              random.nextInt(5) == 0 ? "INFINITE" : Supply.TRACK,
              random.nextBoolean(),
              random.nextBoolean(),
              List.of(Difference.Kind.values()).get(random.nextInt(3)),
              random.nextInt(5) == 0 ? "note " + i : null));
    }
    return differences;
  }
}
