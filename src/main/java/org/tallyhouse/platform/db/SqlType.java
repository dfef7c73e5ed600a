package org.tallyhouse.platform.db;

/**
 * The type of a {@link BulkTable}'s column. Its values must be Integer, Long, String, byte[],
 * BigDecimal or Boolean, in the order of these constants.
 */
public enum SqlType {
  INTEGER("integer"),
  BIGINT("bigint"),
  TEXT("text"),
  BYTES("bytea"),
  DECIMAL("numeric"),
  FLAG("boolean");

  private final String inPostgresql;

  SqlType(String inPostgresql) {
    this.inPostgresql = inPostgresql;
  }

  String inPostgresql() {
    return inPostgresql;
  }
}
