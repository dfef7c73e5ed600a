package org.tallyhouse.staging.rows;

import org.tallyhouse.platform.schema.RowOutcome;

/**
 * The positions of an entity's saved rows in one transaction, by key. It holds only what is
 * committed, so that any server can build it, and catch up with what others have saved.
 */
public final class SavedKeys {
  private final KeyIndex positions = new KeyIndex();
  private int covered;

  /** Reads the rows that it does not know yet, of so many in all. */
  public synchronized void catchUp(StagedRowTable rows, int received) {
    rows.each(covered, received, this::add);
  }

  /** Takes in committed rows if they are the next ones, which spares reading them back. */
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
