package org.tallyhouse.platform.paging;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Numbers;

/**
 * Which page of a list is wanted.
 *
 * @param after the sort key of the last row seen; empty for the first page
 */
public record Paging(int limit, List<String> after) {
  public static final int MAX_LIMIT = 1000;

  /** The heap for a row whose every field is as long as it may be, and for its place in a reply. */
  private static final long ROW_BYTES = 16 << 10;

  /**
   * The most heap that a page needs, if the limits of its fields keep each row to a few kilobytes.
   */
  public static long heapFor(int rows) {
    return rows * ROW_BYTES;
  }

  /** Reads a request's {@code limit} and {@code after}. */
  public static Paging of(@Nullable String limit, @Nullable String after) {
    Long wanted = Refusal.parameter("limit", limit, text -> Numbers.whole(text, 1, 1_000_000_000));
    return of(wanted == null ? 100 : (int) Math.min(wanted, MAX_LIMIT), after);
  }

  public static Paging of(int limit, @Nullable String after) {
    if (after == null || after.isEmpty()) {
      return new Paging(limit, List.of());
    }
    List<String> parts = Cursors.decode(after);
    if (parts.isEmpty()) {
      throw badCursor();
    }
    return new Paging(limit, parts);
  }

  /** Hands every row of a list to a consumer, a page at a time. */
  public static <T> void forEach(Function<Paging, Page<T>> list, Consumer<T> consumer) {
    String next = null;
    do {
      Page<T> page = list.apply(of(5000, next));
      page.items().forEach(consumer);
      next = page.next();
    } while (next != null);
  }

  /** How many rows to fetch: one more than the limit, which tells whether a page follows. */
  public int fetch() {
    return limit + 1;
  }

  /** One part of the cursor. On the first page there is no cursor, and {@code first} is used. */
  public String text(int index, String first) {
    if (after.isEmpty()) {
      return first;
    }
    if (index >= after.size()) {
      throw badCursor();
    }
    return after.get(index);
  }

  public long number(int index, long first) {
    try {
      return Long.parseLong(text(index, Long.toString(first)));
    } catch (NumberFormatException _) {
      throw badCursor();
    }
  }

  /** Makes a page from up to {@link #fetch} rows. The last row's sort key becomes the cursor. */
  public <T> Page<T> page(List<T> rows, Function<T, List<?>> sortKey) {
    PageBuilder<T> page = new PageBuilder<>(limit);
    rows.forEach(row -> page.offer(row, 0));
    return page.build(sortKey);
  }

  /** The wanted page of a short list that has been read whole. Its cursor is a row's position. */
  public <T> Page<T> slice(List<T> all) {
    long last = number(0, -1);
    List<Integer> positions =
        IntStream.range(0, all.size()).filter(i -> i > last).limit(fetch()).boxed().toList();
    return page(positions, position -> List.of(position)).map(all::get);
  }

  private static Refusal badCursor() {
    return Refusal.invalid("after must be the value of next from the page before.");
  }
}
