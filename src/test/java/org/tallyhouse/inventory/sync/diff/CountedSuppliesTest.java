package org.tallyhouse.inventory.sync.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.packing.PackedHashTable;

class CountedSuppliesTest {
  private static final List<String> AVAILABILITIES =
      List.of("TRACK", "TRACK", "INFINITE", "UNKNOWN");

  /** What the table is to know of one supply. */
  private static final class Expected {
    final List<Supply> listings = new ArrayList<>();
    int lastMessage;
    long laterChange;
    boolean stored;

    long counted() {
      return listings.stream().mapToLong(Supply::quantity).sum();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void agreesWithAMapAsItGrows(int seed) {
    Random random = new Random(seed);
    CountedSupplies supplies = new CountedSupplies(seed % 2 == 0 ? 0 : 5000);
    Map<SupplyKey, Expected> model = new HashMap<>();
    for (int i = 0; i < 15_000; i++) {
      SupplyKey key = key(random.nextInt(5000));
      assertThat(supplies.find(key.id()) != PackedHashTable.ABSENT)
          .isEqualTo(model.containsKey(key));
      int entry = supplies.findOrAdd(key.id(), key);
      Expected expected = model.computeIfAbsent(key, _ -> new Expected());
      long quantity = random.nextLong() >> 10;
      switch (random.nextInt(4)) {
        case 0 -> {
          supplies.addLaterChange(entry, quantity);
          expected.laterChange += quantity;
        }
        case 1 -> {
          supplies.setFlags(entry, CountedSupplies.STORED);
          expected.stored = true;
        }
        default -> {
          Supply listed = new Supply(key, quantity, AVAILABILITIES.get(random.nextInt(4)));
          expected.listings.add(listed);
          expected.lastMessage = random.nextInt(1 << 24);
          assertThat(supplies.count(entry, listed, expected.lastMessage))
              .isEqualTo(expected.counted());
        }
      }
    }

    assertThat(supplies.size()).isEqualTo(model.size());
    model.forEach((key, expected) -> check(supplies, key, expected));
    model.values().removeIf(expected -> expected.listings.isEmpty() || expected.stored);
    assertThat(
            supplies
                .entries(CountedSupplies.LISTED, CountedSupplies.STORED)
                .mapToObj(supplies::key)
                .sorted()
                .toList())
        .isEqualTo(model.keySet().stream().sorted().toList());
  }

  private static void check(CountedSupplies supplies, SupplyKey key, Expected expected) {
    int entry = supplies.find(key.id());
    assertThat(supplies.key(entry)).isEqualTo(key);
    assertThat(supplies.id(entry)).isEqualTo(key.id());
    assertThat(supplies.laterChange(entry)).isEqualTo(expected.laterChange);
    assertThat(supplies.has(entry, CountedSupplies.STORED)).isEqualTo(expected.stored);
    assertThat(supplies.wasLastListedBy(entry, expected.lastMessage)).isTrue();
    assertThat(supplies.wasLastListedBy(entry, expected.lastMessage ^ 1)).isFalse();
    assertThat(supplies.listed(entry, key))
        .isEqualTo(
            expected.listings.stream()
                .map(Supply::availability)
                .max(Comparator.naturalOrder())
                .map(availability -> new Supply(key, expected.counted(), availability))
                .orElse(null));
  }

  @Test
  void aSupplyWithNoEntryIsNeitherListedNorChanged() {
    CountedSupplies supplies = new CountedSupplies(10);
    int absent = supplies.find(key(1).id());

    assertThat(supplies.listed(absent, key(1))).isNull();
    assertThat(supplies.laterChange(absent)).isZero();
  }

  /** Keys of many lengths, which together fill several pages. */
  private static SupplyKey key(int number) {
    return SupplyKey.of("Ä" + number, "x".repeat(number % 400));
  }
}
