package org.tallyhouse.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;

/** All that differs between the two databases. */
public enum Dialect {
  DERBY {
    @Override
    Map<String, String> columnTypes() {
      return Map.of(
          "blob", "BLOB(64M)",
          "text", "CLOB(64M)",
          "bytes", "VARCHAR(2000) FOR BIT DATA",
          "bytewise", "");
    }

    /** Embedded Derby has no clock but this process's. */
    @Override
    public Instant now(Transaction tx) {
      return Instant.now();
    }

    @Override
    public String sharedLock() {
      return " WITH RS";
    }
  },

  POSTGRESQL {
    @Override
    Map<String, String> columnTypes() {
      return Map.of("blob", "BYTEA", "text", "TEXT", "bytes", "BYTEA", "bytewise", "COLLATE \"C\"");
    }

    @Override
    public Instant now(Transaction tx) {
      return tx.one("SELECT clock_timestamp()", row -> row.getObject(1, OffsetDateTime.class))
          .orElseThrow()
          .toInstant();
    }

    @Override
    public String sharedLock() {
      return " FOR KEY SHARE";
    }
  };

  static Dialect of(Connection connection) throws SQLException {
    return connection.getMetaData().getURL().startsWith("jdbc:derby:") ? DERBY : POSTGRESQL;
  }

  /**
   * The migrations' placeholders. {@code bytewise} follows a VARCHAR that is sorted or compared, so
   * that the server's locale has no say; {@code bytes} is a short binary that can be indexed.
   */
  abstract Map<String, String> columnTypes();

  /** The database's time, which all servers share. */
  public abstract Instant now(Transaction tx);

  /** The end of a SELECT whose rows nobody may delete until this transaction ends. */
  public abstract String sharedLock();
}
