package org.tallyhouse.platform.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedHashTableTest {
  private record Hash(long first, long second) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aWideTableAgreesWithAMapAsItGrows(int seed) {
    Random random = new Random(seed);
    PackedHashTable table = PackedHashTable.wide(random.nextInt(100));
    Map<Hash, Long> values = new HashMap<>();
    Map<Hash, Long> sums = new HashMap<>();
    for (Hash hash : hashes(random)) {
      assertThat(table.find(hash.first(), hash.second()) != PackedHashTable.ABSENT)
          .isEqualTo(values.containsKey(hash));
      int slot = table.findOrAdd(hash.first(), hash.second());
      assertThat(table.value(slot)).isEqualTo(values.getOrDefault(hash, 0L));

      long value = random.nextLong() >>> 1;
      long amount = random.nextLong();
      table.setValue(slot, value);
      values.put(hash, value);
      assertThat(table.addToSum(slot, amount)).isEqualTo(sums.merge(hash, amount, Long::sum));
    }

    assertThat(table.size()).isEqualTo(values.size());
    assertThat(contents(table, table::value)).isEqualTo(values);
    assertThat(contents(table, table::sum)).isEqualTo(sums);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aNarrowTableAgreesWithAMapOf96Bits(int seed) {
    Random random = new Random(seed);
    PackedHashTable table = PackedHashTable.narrow(0);
    Map<Hash, Long> values = new HashMap<>();
    for (Hash hash : hashes(random)) {
      Hash kept = new Hash(hash.first(), hash.second() >>> 32 << 32);
      int slot = table.findOrAdd(hash.first(), hash.second());
      assertThat(table.value(slot)).isEqualTo(values.getOrDefault(kept, 0L));

      long value = random.nextLong() >>> 33;
      table.setValue(slot, value);
      values.put(kept, value);
    }

    assertThat(contents(table, table::value)).isEqualTo(values);
  }

  @Test
  void aValueThatWouldSpillIntoTheHashIsRefused() {
    PackedHashTable table = PackedHashTable.narrow(0);
    int slot = table.findOrAdd(1, 2);
    table.setValue(slot, Integer.MAX_VALUE);

    assertThatThrownBy(() -> table.setValue(slot, 1L << 31))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> table.setValue(slot, -1)).isInstanceOf(IllegalArgumentException.class);
    assertThat(table.value(table.find(1, 2))).isEqualTo(Integer.MAX_VALUE);
  }

  /**
   * Hashes with repeats, of which many differ in one bit only, and some belong in the first or the
   * last slot.
   */
  private static List<Hash> hashes(Random random) {
    long[] halves = random.longs(2000).toArray();
    halves[0] = 0;
    halves[1] = -1;
    return Stream.generate(() ->
            new Hash(random.nextInt(3), halves[random.nextInt(halves.length)] ^ random.nextInt(2)))
        .limit(30_000)
        .toList();
  }

  private static Map<Hash, Long> contents(PackedHashTable table, Function<Integer, Long> content) {
    return table
        .slots()
        .boxed()
        .collect(
            Collectors.toMap(slot -> new Hash(table.first(slot), table.second(slot)), content));
  }
}
