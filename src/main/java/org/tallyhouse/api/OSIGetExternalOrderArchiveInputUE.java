package org.tallyhouse.api;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Supplies an order's data from custom tables, to be archived with it. Name the class in the jar's
 * META-INF/services. One instance serves all threads, and may be asked about an order again.
 */
public interface OSIGetExternalOrderArchiveInputUE {
  /**
   * Reads the data, and changes nothing. If this throws, the order stays live and is tried again.
   *
   * @param connection the connection of the archiving agent's transaction; do not commit it
   * @param order the whole order; changes to it are not kept
   * @return any element, or null if the order has no such data
   */
  @Nullable Element getExternalOrderArchiveInput(Connection connection, Element order)
      throws Exception;
}
