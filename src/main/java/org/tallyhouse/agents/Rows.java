package org.tallyhouse.agents;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;

/** Reads columns that may be NULL. */
final class Rows {
  private Rows() {}

  static @Nullable Instant time(ResultSet row, int column) throws SQLException {
    long micros = row.getLong(column);
    return row.wasNull() ? null : Micros.toInstant(micros);
  }
}
