package org.tallyhouse.inventory.load.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.Histogram;
import org.tallyhouse.platform.paging.Paging;

@Tag("database")
class LargestDifferencesTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final LargestDifferences largest = new LargestDifferences(rig.database);

  @Test
  void pagesOfAnySizeListEachDifferenceOnceLargestFirst() {
    Random random = new Random(1);
    String items =
        IntStream.range(0, 11_000)
            .mapToObj(i ->
                StockXml.item(
                    "I" + i,
                    (random.nextBoolean() ? 1 : -1)
                        * (1 + random.nextInt(1 << random.nextInt(12)))))
            .collect(Collectors.joining());
    LoadView load = rig.count(InventoryRig.unique("N"), "", items);
    List<Difference> expected =
        rig.differences(load).stream()
            .sorted(Comparator.comparingLong(Difference::size).reversed())
            .toList();

    for (String prefix : List.of("", "I4", "I123", "J")) {
      for (int limit : List.of(420, 12_000)) {
        assertThat(
                InventoryRig.<Difference>all(paging ->
                    largest.list(
                        Caller.SYSTEM, load.groupId(), prefix, new Paging(limit, paging.after()))))
            .isEqualTo(
                expected.stream().filter(one -> one.key().itemId().startsWith(prefix)).toList());
      }
    }
    Histogram histogram = largest.histogram(Caller.SYSTEM, load.groupId());
    assertThat(histogram.raised() + histogram.lowered()).isEqualTo(11_000);
  }

  @Test
  void theHistogramHasABinForEachPowerOfTen() {
    String items =
        Stream.of(
                "-1000", "-999", "-100", "-10", "-9.9999", "0.0001", "9", "10", "99.5", "100",
                "123456")
            .map(quantity -> StockXml.item(quantity, quantity))
            .collect(Collectors.joining());
    LoadView load =
        rig.count(
            InventoryRig.unique("N"),
            "",
            items + StockXml.item("A", 0, "AvailabilityType='INFINITE'"));

    assertThat(largest.histogram(Caller.SYSTEM, load.groupId()).counts())
        .containsExactly(1L, 2L, 1L, 1L, 1L, 2L, 2L, 1L, 1L);
  }
}
