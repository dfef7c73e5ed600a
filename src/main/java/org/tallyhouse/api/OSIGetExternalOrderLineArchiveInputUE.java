package org.tallyhouse.api;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** As {@link OSIGetExternalOrderArchiveInputUE}, for each line of an order. */
public interface OSIGetExternalOrderLineArchiveInputUE {
  /**
   * Reads the data, and changes nothing.
   *
   * @return any element, or null if the line has no such data
   */
  @Nullable Element getExternalOrderLineArchiveInput(
      Connection connection, Element order, Element line) throws Exception;
}
