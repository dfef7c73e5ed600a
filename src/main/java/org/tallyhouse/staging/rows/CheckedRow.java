package org.tallyhouse.staging.rows;

import java.util.List;
import java.util.stream.Stream;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;

/**
 * A sent row after its values have been parsed and checked against its entity's fields.
 *
 * @param row its values. A bad key is kept as it was sent, so that the sender can recognize the row
 * @param hasKey whether its key is valid
 */
public record CheckedRow(Row row, boolean hasKey, List<String> errors) {
  public CheckedRow with(String error) {
    return new CheckedRow(row, hasKey, Stream.concat(errors.stream(), Stream.of(error)).toList());
  }

  public RowResult result() {
    return errors.isEmpty() ? RowResult.PENDING : new RowResult(RowOutcome.REJECTED, errors);
  }
}
