package org.tallyhouse.platform.paging;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Collects a page of rows whose sizes differ widely. The page ends at its limit of rows or of
 * bytes, whichever comes first, but it always takes one row.
 */
public final class PageBuilder<T> {
  private static final long MAX_BYTES = 2 << 20;

  private final int limit;
  private final List<T> rows = new ArrayList<>();
  private long bytes;
  private boolean isFull;

  public PageBuilder(int limit) {
    this.limit = limit;
  }

  /** Adds the next row of the list, unless it belongs to a later page. */
  public void offer(T row, long rowBytes) {
    isFull |= rows.size() == limit || (!rows.isEmpty() && bytes + rowBytes > MAX_BYTES);
    if (!isFull) {
      rows.add(row);
      bytes += rowBytes;
    }
  }

  /** Whether a row has been left for a later page, so that no more need to be offered. */
  public boolean isFull() {
    return isFull;
  }

  public int limit() {
    return limit;
  }

  public List<T> rows() {
    return rows;
  }

  /** The page. If another follows, the last row's sort key becomes the cursor. */
  public Page<T> build(Function<T, List<?>> sortKey) {
    return new Page<>(rows, isFull ? Cursors.encode(sortKey.apply(rows.getLast())) : null);
  }
}
