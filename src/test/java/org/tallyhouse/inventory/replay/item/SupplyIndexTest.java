package org.tallyhouse.inventory.replay.item;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.stock.supply.Provisional;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;
import org.tallyhouse.inventory.stock.timerule.Booking;

class SupplyIndexTest {
  private static final Provisional OPEN = new Provisional(true, true, true);
  private static final Map<SupplyField, List<String>> VALUES =
      new EnumMap<>(
          Map.of(
              SupplyField.ITEM_ID, List.of("A"),
              SupplyField.ORGANIZATION, List.of("ACME", "OTHER"),
              SupplyField.SUPPLY_TYPE, List.of("", "HELD"),
              SupplyField.UNIT_OF_MEASURE, List.of("", "CASE", "KG"),
              SupplyField.PRODUCT_CLASS, List.of("", "GOOD", "USED"),
              SupplyField.LOT_NUMBER, List.of("", "L1", "L2"),
              SupplyField.BATCH_NO, List.of("", "B1")));

  private static SupplyKey lot(int number) {
    Map<SupplyField, String> values =
        Map.of(
            SupplyField.ITEM_ID,
            "A",
            SupplyField.ORGANIZATION,
            "ACME",
            SupplyField.LOT_NUMBER,
            "L" + number);
    return SupplyPattern.of(values).key();
  }

  private static SupplyPattern anyPattern(Random random) {
    Map<SupplyField, String> given = new EnumMap<>(SupplyField.class);
    VALUES.forEach((field, values) -> given.put(field, values.get(random.nextInt(values.size()))));
    given.values().removeIf(value -> value.isEmpty() && random.nextBoolean());
    return SupplyPattern.of(given);
  }

  @Test
  void adjustmentThatNamesItsLotLooksAtNoOtherHoweverManyThereAre() {
    SupplyIndex index =
        new SupplyIndex(
            IntStream.range(0, 10_000)
                .mapToObj(i -> new Supply(lot(i), 1, Supply.TRACK, OPEN))
                .toList());

    assertThat(index.relevantTo(lot(77)))
        .extracting(Supply::key)
        .contains(lot(77))
        .hasSizeLessThan(3);
    assertThat(index.provisionalLike(Set.of(lot(77))))
        .extracting(Supply::key)
        .containsExactly(lot(77));
  }

  @Test
  void relevantSuppliesGiveTheSameMatchAsAllOfThem() {
    Random random = new Random(1);
    for (int item = 0; item < 300; item++) {
      SupplyIndex index = new SupplyIndex(List.of());
      for (int step = 0; step < 40; step++) {
        List<Supply> before = List.copyOf(index.all());
        SupplyKey key =
            before.isEmpty() || random.nextBoolean()
                ? anyPattern(random).key()
                : before.get(random.nextInt(before.size())).key();
        Supply supply = new Supply(key, 1, Supply.TRACK, random.nextBoolean() ? OPEN : null);
        index.set(key, random.nextInt(4) == 0 ? null : supply);

        SupplyPattern pattern = anyPattern(random);
        SupplyMatch expected = SupplyMatch.of(pattern, index.all(), "GOOD");
        SupplyMatch found = SupplyMatch.of(pattern, index.relevantTo(pattern.key()), "GOOD");
        assertThat(found.key()).isEqualTo(expected.key());
        assertThat(found.ambiguous()).isEqualTo(expected.ambiguous());
        assertThat(found.supplies()).containsExactlyInAnyOrderElementsOf(expected.supplies());
      }
    }
  }

  @Test
  void matchesThatAreKeptWhileLotsArriveAndSellGiveWhatFreshOnesGive() {
    Random random = new Random(2);
    for (int item = 0; item < 40; item++) {
      ItemStock stock = new ItemStock(List.of(), "GOOD");
      List<SupplyPattern> patterns = Stream.generate(() -> anyPattern(random)).limit(6).toList();
      for (int step = 0; step < 300; step++) {
        SupplyPattern pattern = patterns.get(random.nextInt(patterns.size()));
        SupplyKey lot = pattern.key().with(SupplyField.REVISION_NO, "R" + random.nextInt(20));
        if (random.nextInt(4) == 0) {
          stock.count(List.of(new Supply(lot, random.nextInt(4), Supply.TRACK)), _ -> false);
        }
        Booking.Sent sent =
            anyAdjustment(
                random.nextInt(6) == 0 ? SupplyPattern.of(lot, pattern.flags()) : pattern, random);

        ItemStock fresh = new ItemStock(stock.supplies(), "GOOD");
        assertThat(stock.adjust(sent).supplies()).isEqualTo(fresh.adjust(sent).supplies());
        assertThat(Set.copyOf(stock.supplies())).isEqualTo(Set.copyOf(fresh.supplies()));
      }
    }
  }

  private static Booking.Sent anyAdjustment(SupplyPattern pattern, Random random) {
    return new Booking.Sent(
        Instant.EPOCH,
        random.nextInt(8) == 0 ? Booking.Kind.ABSOLUTE : Booking.Kind.ADJUSTMENT,
        pattern,
        random.nextInt(9) - 4,
        random.nextInt(8) > 0 ? null : random.nextBoolean() ? "INFINITE" : Supply.TRACK,
        "till",
        null,
        null,
        null,
        null);
  }
}
