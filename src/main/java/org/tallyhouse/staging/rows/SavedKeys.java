package org.tallyhouse.staging.rows;

import org.tallyhouse.platform.schema.RowOutcome;

/**
 * Maps the keys of an entity's saved rows to their positions, for one transaction. It is only a
 * cache of committed rows, so any server can rebuild it or catch up with rows that others saved.
 */
public final class SavedKeys {
  private final KeyIndex positions = new KeyIndex();
  private int covered;

  /** Reads the stored rows that it has not seen yet, up to the number received so far. */
  public synchronized void catchUp(StagedRowTable rows, int received) {
    rows.each(covered, received, this::add);
  }

  /** Adds a committed chunk, unless it does not directly follow the rows already known. */
  public synchronized void add(Chunk chunk) {
    if (chunk.first() != covered) {
      return;
    }
    for (int position = chunk.first(); position < chunk.end(); position++) {
      if (chunk.result(position).outcome() != RowOutcome.REJECTED) {
        positions.put(chunk.row(position).key(), position);
      }
    }
    covered = chunk.end();
  }

  /** The position of a key's row, or {@link KeyIndex#ABSENT}. */
  public synchronized int positionOf(String key) {
    return positions.get(key);
  }

  public synchronized int bytes() {
    return positions.bytes();
  }
}
