package org.tallyhouse.staging.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParentsFirstTest {
  @Test
  void everyRowComesOnceAndAfterItsParentUnlessItIsInACycle() {
    Random random = new Random(5);
    for (int round = 0; round < 2000; round++) {
      int size = 1 + random.nextInt(12);
      int[] parents = random.ints(size, ParentsFirst.NONE, size).toArray();

      ParentsFirst order = new ParentsFirst(parents);

      List<Integer> turns = IntStream.of(order.positions(0, size)).boxed().toList();
      assertThat(turns)
          .containsExactlyInAnyOrderElementsOf(IntStream.range(0, size).boxed().toList());
      for (int row : turns) {
        boolean isOwnAncestor =
            IntStream.iterate(parents[row], above -> above >= 0, above -> parents[above])
                .limit(size)
                .anyMatch(above -> above == row);
        assertThat(order.isInCycle(row)).isEqualTo(isOwnAncestor);
        if (!isOwnAncestor) {
          assertThat(turns.indexOf(parents[row])).isLessThan(turns.indexOf(row));
        }
      }
    }
  }
}
