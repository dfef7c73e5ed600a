package org.tallyhouse.platform.db;

/** A column's exact type, which says what a row gives for it. */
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
