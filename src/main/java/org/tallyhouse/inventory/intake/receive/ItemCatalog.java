package org.tallyhouse.inventory.intake.receive;

import java.util.Set;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;

/** Knows which items exist, for loads that ask with ValidateItems="Y". */
@Exported
public interface ItemCatalog {
  /** Those of the given items that do not exist. */
  Set<String> unknown(Transaction tx, Set<String> itemIds);
}
