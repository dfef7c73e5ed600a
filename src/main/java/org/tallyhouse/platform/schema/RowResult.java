package org.tallyhouse.platform.schema;

import java.util.List;

/**
 * A row's outcome.
 *
 * @param errors whole sentences, of which a rejected or failed row has at least one
 */
public record RowResult(RowOutcome outcome, List<String> errors) {
  public static final RowResult PENDING = of(RowOutcome.PENDING);

  public static RowResult of(RowOutcome outcome) {
    return new RowResult(outcome, List.of());
  }

  public static RowResult failed(String error) {
    return new RowResult(RowOutcome.FAILED, List.of(error));
  }
}
