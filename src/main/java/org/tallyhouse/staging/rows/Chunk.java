package org.tallyhouse.staging.rows;

import java.util.List;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/**
 * Consecutive rows of one entity, which are stored together.
 *
 * @param first the position of the first among the entity's rows in the transaction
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
