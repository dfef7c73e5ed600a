package org.tallyhouse.inventory.load.difference;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.platform.Exported;

/** How many of a load's differences there are of each size and direction. */
@Exported
public record Histogram(List<Long> counts) {
  /** The bins, by the change in units. */
  public static final List<String> BINS =
      List.of("▼ 1,000+", "▼ 100+", "▼ 10+", "▼ <10", "0", "▲ <10", "▲ 10+", "▲ 100+", "▲ 1,000+");

  private static final int UNCHANGED = BINS.size() / 2;
  private static final long TEN = Quantities.parse("10");

  /** Reads what {@link #text} wrote. The empty text has no differences. */
  public static Histogram parse(String text) {
    return new Histogram(
        text.isEmpty()
            ? Collections.nCopies(BINS.size(), 0L)
            : Stream.of(text.split(",")).map(Long::valueOf).toList());
  }

  public String text() {
    return counts.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  public Histogram plus(List<Difference> differences) {
    long[] sums = counts.stream().mapToLong(Long::longValue).toArray();
    for (Difference difference : differences) {
      int steps = 1;
      for (long size = difference.size(); size >= TEN && steps < UNCHANGED; size /= 10) {
        steps++;
      }
      sums[UNCHANGED + steps * Long.signum(difference.change())]++;
    }
    return new Histogram(LongStream.of(sums).boxed().toList());
  }

  public long lowered() {
    return sum(counts.subList(0, UNCHANGED));
  }

  public long raised() {
    return sum(counts.subList(UNCHANGED + 1, counts.size()));
  }

  private static long sum(List<Long> some) {
    return some.stream().mapToLong(Long::longValue).sum();
  }
}
