package org.tallyhouse.inventory.stock.timerule;

import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/**
 * A load that takes part in the time rule, which it does from just before it changes any stock.
 * {@link Coverage} tells which supplies it covers.
 *
 * @param complete whether it covers all of its scope
 * @param completeItems whether it covers, within its scope, all of each item that it lists
 * @param content a hash that is the same for loads that say the same; 0 if it is not known
 */
public record AppliedCount(
    long loadId,
    CountTime time,
    Scope scope,
    boolean complete,
    boolean completeItems,
    Coverage.Layout coverage,
    long content) {
  /** Whether it covers a supply even if it does not list it, because it is complete. */
  public boolean hasInScope(SupplyKey key) {
    return complete && scope.covers(key);
  }
}
