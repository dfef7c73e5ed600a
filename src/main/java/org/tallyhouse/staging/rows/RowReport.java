package org.tallyhouse.staging.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.rest.Csv;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/** What became of one row, as its sender is told. */
@Exported
public record RowReport(int rowNumber, String key, String outcome, List<String> errors) {
  public static final Csv<RowReport> COLUMNS =
      new Csv<RowReport>()
          .column("RowNumber", RowReport::rowNumber)
          .column("Key", RowReport::key)
          .column("Outcome", RowReport::outcome)
          .column("Error", RowReport::error);

  public static RowReport of(int rowNumber, Row row, RowResult result) {
    return new RowReport(rowNumber, row.label(), result.outcome().label(), result.errors());
  }

  /** All its errors as one text, or null if it has none. */
  public @Nullable String error() {
    return errors.isEmpty() ? null : String.join(" ", errors);
  }
}
