package org.tallyhouse.orders.change;

import org.tallyhouse.platform.Exported;

/** What became of an order that was sent. */
@Exported
public enum OrderOutcome {
  CREATED,
  UPDATED,
  UNCHANGED
}
