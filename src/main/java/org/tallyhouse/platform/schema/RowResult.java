package org.tallyhouse.platform.schema;

import java.util.List;

/**
 * A row's outcome.
 *
 * @param errors whole sentences, of which a rejected or failed row has at least one
 */
public record RowResult(Outcome outcome, List<String> errors) {
  public static final RowResult PENDING = of(Outcome.PENDING);

  public static RowResult of(Outcome outcome) {
    return new RowResult(outcome, List.of());
  }

  public static RowResult failed(String error) {
    return new RowResult(Outcome.FAILED, List.of(error));
  }
}
