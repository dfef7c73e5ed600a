package org.tallyhouse.staging.rows;

import java.util.List;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/**
 * Consecutive rows of one entity with their results, which are stored as one database row.
 *
 * @param first the position of its first row. Positions count an entity's rows in a transaction
 *     from 0, in the order in which they arrived
 */
public record Chunk(int first, List<Row> rows, List<RowResult> results) {
  /** The position after the last row. */
  public int end() {
    return first + rows.size();
  }

  public Row row(int position) {
    return rows.get(position - first);
  }

  public RowResult result(int position) {
    return results.get(position - first);
  }
}
