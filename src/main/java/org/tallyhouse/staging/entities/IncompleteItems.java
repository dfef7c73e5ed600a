package org.tallyhouse.staging.entities;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.KeyIndex;
import org.tallyhouse.staging.rows.RowCountTable;
import org.tallyhouse.staging.rows.StagedRowTable;

/**
 * Finds the items whose supply rows must not be imported, because one of their rows was rejected
 * and never sent again.
 *
 * <p>A load sets to zero the supplies that it covers but does not list. With CompleteItems it
 * covers all supplies of each item that it lists, and otherwise all those with the same item and
 * SupplyReference. So importing the other rows would zero the supply whose row was rejected.
 */
final class IncompleteItems {
  /** Stands for every ship node, when the rejected row named none. */
  private static final String ANY_NODE = "";

  private final KeyIndex items = new KeyIndex();
  private boolean isEmpty = true;

  private final boolean wholeItems;

  private IncompleteItems(boolean wholeItems) {
    this.wholeItems = wholeItems;
  }

  static IncompleteItems of(Transaction tx, ImportContext context) {
    IncompleteItems found = new IncompleteItems(context.completeItems());
    Counts counts = RowCountTable.of(tx, context.transactionId(), SupplyRows.TYPE);
    if (counts.rejected() > 0) {
      StagedRowTable staged = new StagedRowTable(tx, context.transactionId(), SupplyRows.TYPE);
      KeyIndex saved = new KeyIndex();
      each(
          staged,
          counts,
          outcome -> outcome != RowOutcome.REJECTED,
          row -> {
            if (found.couldBeZeroed(row)) {
              saved.put(row.key(), 0);
            }
          });
      each(
          staged,
          counts,
          outcome -> outcome == RowOutcome.REJECTED,
          row -> {
            if (found.couldBeZeroed(row) && saved.get(row.key()) == KeyIndex.ABSENT) {
              found.add(row);
            }
          });
    }
    return found;
  }

  private static void each(
      StagedRowTable staged, Counts counts, Predicate<RowOutcome> wanted, Consumer<Row> consumer) {
    staged.each(
        0,
        counts.received(),
        chunk -> {
          for (int position = chunk.first(); position < chunk.end(); position++) {
            if (wanted.test(chunk.result(position).outcome())) {
              consumer.accept(chunk.row(position));
            }
          }
        });
  }

  private boolean couldBeZeroed(Row row) {
    return wholeItems || !reference(row).isEmpty();
  }

  private static String reference(Row row) {
    return row.text(SupplyField.SUPPLY_REFERENCE.xmlName());
  }

  private void add(Row rejected) {
    items.put(key(rejected.text(SupplyRows.SHIP_NODE), rejected), 0);
    isEmpty = false;
  }

  boolean hasItemOf(Row row) {
    return !isEmpty
        && (items.get(key(row.text(SupplyRows.SHIP_NODE), row)) != KeyIndex.ABSENT
            || items.get(key(ANY_NODE, row)) != KeyIndex.ABSENT);
  }

  private String key(String shipNode, Row row) {
    return shipNode
        + "\n"
        + row.text(SupplyField.ITEM_ID.xmlName())
        + "\n"
        + (wholeItems ? "" : reference(row));
  }
}
