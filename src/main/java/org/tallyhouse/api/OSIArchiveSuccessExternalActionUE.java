package org.tallyhouse.api;

import java.sql.Connection;
import java.util.List;

/**
 * Acts once an order is marked archived, typically by deleting the custom rows that went with it.
 */
public interface OSIArchiveSuccessExternalActionUE {
  /**
   * Called only for an order for which an input exit returned data, and again until it returns
   * normally or the order is restored. What it writes through the connection takes effect once.
   *
   * @param data what the input exits returned, read back from the archive; never empty
   */
  void onArchiveSuccess(Connection connection, List<ExternalOrderData> data) throws Exception;
}
