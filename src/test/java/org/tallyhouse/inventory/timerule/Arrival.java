package org.tallyhouse.inventory.timerule;

import java.util.List;
import org.tallyhouse.inventory.StockEvent.Adjustment;
import org.tallyhouse.inventory.StockEvent.Count;

/** One step of a scenario. An arrival that occurs in it twice is sent again. */
sealed interface Arrival {
  /** The adjustments of one call. */
  record Request(int id, List<Adjustment> lines) implements Arrival {}

  /** A load, which only reports unless it is to be applied. */
  record Load(int id, Route route, boolean apply, Count count) implements Arrival {}

  /** An operator applies the load of this id, if it is REPORTED or HELD. */
  record Approval(int id) implements Arrival {}

  /** How a load is sent. */
  enum Route {
    FILE,
    JMS,
    STAGING
  }
}
