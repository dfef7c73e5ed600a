package org.tallyhouse.staging.rows;

import java.util.List;
import java.util.stream.Stream;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;

/**
 * A sent row, read by its entity's declaration.
 *
 * @param row its values; a bad key is kept as sent, so that the row can be recognized
 * @param hasKey whether its key could be read
 */
public record CheckedRow(Row row, boolean hasKey, List<String> errors) {
  public CheckedRow with(String error) {
    return new CheckedRow(row, hasKey, Stream.concat(errors.stream(), Stream.of(error)).toList());
  }

  public RowResult result() {
    return errors.isEmpty() ? RowResult.PENDING : new RowResult(RowOutcome.REJECTED, errors);
  }
}
