package org.tallyhouse.upgrade;

import java.io.IOException;
import org.junit.jupiter.api.function.Executable;
import org.tallyhouse.inventory.StockClient;

/**
 * Something that a released server stores, and what must be true of it after the upgrade. All cases
 * share one server, so each keeps to ship nodes and ids of its own.
 */
record UpgradeCase(String name, Setup setup) {
  /** The part of a case that runs before the upgrade. */
  interface Setup {
    /**
     * Sends data to the released server, and returns the check to run on the upgraded one. The
     * client works for both, since the ports and passwords stay the same.
     */
    Executable fill(StockClient client) throws IOException;
  }
}
