package org.tallyhouse.staging.entities;

import java.util.List;
import java.util.Optional;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/**
 * One pass of the import over an entity's pending rows, done in many short database transactions.
 * Most entities need one pass. Supply needs two: the first hands the rows to the inventory, and the
 * second collects their results.
 */
@FunctionalInterface
public interface ImportPass {
  /** Returns a result for each row. A row that stays pending is offered to the next pass. */
  List<RowResult> apply(Transaction tx, ImportContext context, List<Row> rows);

  /**
   * Why a pass cannot begin yet.
   *
   * @param needsOperator whether only an operator can end the wait
   */
  record Wait(String reason, boolean needsOperator) {}

  /** Says why the pass cannot begin yet, if it depends on work that is still going on. */
  default Optional<Wait> waitsFor(Transaction tx, ImportContext context) {
    return Optional.empty();
  }

  /** Is called once, in the database transaction that applies the last rows of the pass. */
  default void end(Transaction tx, ImportContext context) {}
}
