package org.tallyhouse.platform.db;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import org.tallyhouse.platform.Proxies;

/**
 * Notices the large values that a query reads.
 *
 * <p>A Derby connection keeps the last row of each of its statements, and a log buffer as large as
 * the largest value that it has written. Over a whole pool that can fill the heap, so a connection
 * that has handled a large value is closed and not used again.
 */
final class LargeValues {
  static final int MAX_KEPT_BYTES = 256 << 10;

  private LargeValues() {}

  /** The rows themselves, or if they have a BLOB, a view that tells their transaction its sizes. */
  static ResultSet watched(ResultSet rows, Transaction tx) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    for (int column = columns.getColumnCount(); column > 0; column--) {
      if (columns.getColumnType(column) == Types.BLOB) {
        return Proxies.of(
            ResultSet.class,
            (_, method, arguments) -> {
              Object value = Proxies.pass(rows, method, arguments);
              if (value instanceof byte[] bytes) {
                tx.noteValueSize(bytes.length);
              }
              return value;
            });
      }
    }
    return rows;
  }
}
