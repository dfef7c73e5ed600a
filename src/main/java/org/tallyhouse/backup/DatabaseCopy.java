package org.tallyhouse.backup;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;

/**
 * Copies all tables of a Derby database, including those of extensions, into the same tables in
 * PostgreSQL.
 */
record DatabaseCopy(Transaction derby, Transaction postgres) {
  private record Identity(String table, String column) {}

  private static final int BATCH_ROWS = 2000;
  private static final int BATCH_BYTES = 8 << 20;

  private static final String IN_SCHEMA =
      " JOIN SYS.SYSSCHEMAS s ON s.schemaid = t.schemaid AND s.schemaname = CURRENT SCHEMA";
  private static final String TABLES =
      "SELECT tablename FROM SYS.SYSTABLES t"
          + IN_SCHEMA
          + " WHERE tabletype = 'T' AND LOWER(tablename) NOT LIKE 'schema!_history%' ESCAPE '!' ORDER BY 1";
  private static final String SEQUENCES = "SELECT sequencename FROM SYS.SYSSEQUENCES t" + IN_SCHEMA;
  private static final String IDENTITIES =
      "SELECT tablename, columnname FROM SYS.SYSTABLES t"
          + IN_SCHEMA
          + " JOIN SYS.SYSCOLUMNS c ON c.referenceid = t.tableid WHERE autoincrementinc IS NOT NULL";
  private static final String PARENTS =
      "SELECT upper(confrelid::regclass::text) FROM pg_constraint WHERE contype = 'f' AND conrelid = ?::regclass";

  /** Returns how many rows there were. */
  long copyAll() {
    // Reading a large table's next batch from Derby can keep this transaction waiting.
    postgres.update("SET LOCAL idle_in_transaction_session_timeout = 0");
    List<String> tables = derby.list(TABLES, row -> row.getString(1));
    // Migrations may have inserted rows, which would collide with their copies from Derby.
    postgres.update(
        "TRUNCATE "
            + tables.stream().map(DatabaseCopy::inPostgres).collect(Collectors.joining(", ")));
    Set<String> left = new LinkedHashSet<>(tables);
    long rows = tables.stream().mapToLong(table -> copyAfterParents(table, left)).sum();
    continueSequences();
    return rows;
  }

  private long copyAfterParents(String table, Set<String> left) {
    if (!left.remove(table)) {
      return 0;
    }
    return postgres.list(PARENTS, row -> row.getString(1), inPostgres(table)).stream()
            .mapToLong(parent -> copyAfterParents(parent, left))
            .sum()
        + copy(table);
  }

  private long copy(String table) {
    List<@Nullable Object[]> batch = new ArrayList<>();
    AtomicLong bytes = new AtomicLong();
    List<String> columns = new ArrayList<>();
    derby.each(
        "SELECT * FROM " + quoted(table),
        row -> {
          ResultSetMetaData shape = row.getMetaData();
          @Nullable Object[] values = new Object[shape.getColumnCount()];
          for (int i = 0; i < values.length; i++) {
            if (columns.size() == i) {
              columns.add(inPostgres(shape.getColumnName(i + 1)));
            }
            values[i] = value(row, i + 1, shape.getColumnType(i + 1));
            bytes.addAndGet(
                values[i] instanceof byte[] blob
                    ? blob.length
                    : values[i] instanceof String text ? text.length() : 0);
          }
          batch.add(values);
          if (batch.size() == BATCH_ROWS || bytes.get() > BATCH_BYTES) {
            insert(table, columns, batch);
            bytes.set(0);
          }
        });
    insert(table, columns, batch);
    long rows = postgres.number("SELECT COUNT(*) FROM " + inPostgres(table));
    if (rows != derby.number("SELECT COUNT(*) FROM " + quoted(table))) {
      throw new IllegalStateException("PostgreSQL did not keep all rows of " + table);
    }
    return rows;
  }

  private static @Nullable Object value(ResultSet row, int column, int type) throws SQLException {
    return switch (type) {
      case Types.BLOB -> row.getBytes(column);
      case Types.CLOB -> row.getString(column);
      default -> row.getObject(column);
    };
  }

  private void insert(String table, List<String> columns, List<@Nullable Object[]> rows) {
    String sql =
        "INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE VALUES (%s)"
            .formatted(
                inPostgres(table),
                String.join(", ", columns),
                String.join(", ", Collections.nCopies(columns.size(), "?")));
    postgres.batch(sql, rows, values -> values);
    rows.clear();
  }

  /**
   * Continues identities and sequences from Derby's next values. The highest stored id would not
   * do, since the id of a purged row would then be given out again.
   */
  private void continueSequences() {
    for (Identity identity :
        derby.list(IDENTITIES, row -> new Identity(row.getString(1), row.getString(2)))) {
      long next =
          derby.number(
              "VALUES SYSCS_UTIL.SYSCS_PEEK_AT_IDENTITY(CURRENT SCHEMA, ?)", identity.table());
      postgres.update(
          "ALTER TABLE %s ALTER %s RESTART WITH %d"
              .formatted(inPostgres(identity.table()), inPostgres(identity.column()), next));
    }
    for (String name : derby.list(SEQUENCES, row -> row.getString(1))) {
      long next = derby.number("VALUES SYSCS_UTIL.SYSCS_PEEK_AT_SEQUENCE(CURRENT SCHEMA, ?)", name);
      postgres.update("ALTER SEQUENCE %s RESTART WITH %d".formatted(inPostgres(name), next));
    }
  }

  /**
   * A Derby name as PostgreSQL has it. Derby folds unquoted names to upper case, and PostgreSQL to
   * lower.
   */
  private static String inPostgres(String name) {
    return quoted(
        name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name);
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
