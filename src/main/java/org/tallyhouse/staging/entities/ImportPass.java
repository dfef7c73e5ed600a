package org.tallyhouse.staging.entities;

import java.util.List;
import java.util.Optional;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/** One trip of the import through an entity's pending rows, in many short transactions. */
@FunctionalInterface
public interface ImportPass {
  /** Returns a result for each row. One that stays pending comes again in the next pass. */
  List<RowResult> apply(Transaction tx, ImportContext context, List<Row> rows);

  /**
   * Why a pass cannot begin yet.
   *
   * @param needsOperator whether only an operator can end the wait
   */
  record Wait(String reason, boolean needsOperator) {}

  /** What the pass must wait for, of work that is done elsewhere. */
  default Optional<Wait> waitsFor(Transaction tx, ImportContext context) {
    return Optional.empty();
  }

  /** Called in the transaction of the last rows. */
  default void end(Transaction tx, ImportContext context) {}
}
