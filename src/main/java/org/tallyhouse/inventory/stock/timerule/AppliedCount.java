package org.tallyhouse.inventory.stock.timerule;

import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/**
 * A load that counts under the time rule. It covers its scope, and what it lists outside that,
 * which is kept in {@link Coverage}.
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
  /** Whether it covers a supply whatever it lists. */
  public boolean hasInScope(SupplyKey key) {
    return complete && scope.covers(key);
  }
}
