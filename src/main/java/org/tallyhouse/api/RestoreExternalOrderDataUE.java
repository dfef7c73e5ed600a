package org.tallyhouse.api;

import java.sql.Connection;

/** Puts archived data back into custom tables when its order is restored. */
public interface RestoreExternalOrderDataUE {
  /**
   * Called in the restore's transaction, for each element that an input exit returned. The rows are
   * still there if the success action has not run, so expect them. If this throws, the order stays
   * archived.
   *
   * @return whether this exit has handled the data. Data that no exit handles is kept in the
   *     order's document
   */
  boolean restoreExternalOrderData(Connection connection, ExternalOrderData data) throws Exception;
}
