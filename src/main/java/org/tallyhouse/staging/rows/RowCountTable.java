package org.tallyhouse.staging.rows;

import jakarta.ws.rs.DELETE;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;

/** The table staging_count, which holds the {@link Counts} of each transaction and entity. */
public final class RowCountTable {
  private static final String SELECT =
      "SELECT entity, received, rejected, created, updated, unchanged, failed FROM staging_count"
          + Where.using("staging_count_key")
          + "WHERE transaction_id = ?";
  private static final String INSERT =
      """
      INSERT INTO staging_count
        (transaction_id, entity, received, rejected, created, updated, unchanged, failed)
      VALUES (?, ?, 0, 0, 0, 0, 0, 0)
      """;
  private static final String ADD =
      """
      UPDATE staging_count
      SET received = received + ?, rejected = rejected + ?, created = created + ?,
          updated = updated + ?, unchanged = unchanged + ?, failed = failed + ?
      WHERE transaction_id = ? AND entity = ?
      """;
  private static final String DELETE = "DELETE FROM staging_count WHERE transaction_id = ?";

  private RowCountTable() {}

  /** A transaction's counts, for the entities of which it has rows. */
  public static List<Counts> of(Transaction tx, long transactionId) {
    return tx.list(SELECT, RowCountTable::read, transactionId);
  }

  public static Counts of(Transaction tx, long transactionId, EntityType type) {
    return of(tx, transactionId).stream()
        .filter(counts -> counts.entity().equals(type.name()))
        .findFirst()
        .orElse(new Counts(type.name(), 0, 0, 0, 0, 0, 0));
  }

  /** Counts newly received rows, and the outcomes of the given results. */
  public static void add(
      Transaction tx, long transactionId, EntityType type, int received, List<RowResult> results) {
    Map<RowOutcome, Integer> sums = new EnumMap<>(RowOutcome.class);
    results.forEach(result -> sums.merge(result.outcome(), 1, Integer::sum));
    Object[] parameters = {
      received,
      sums.getOrDefault(RowOutcome.REJECTED, 0),
      sums.getOrDefault(RowOutcome.CREATED, 0),
      sums.getOrDefault(RowOutcome.UPDATED, 0),
      sums.getOrDefault(RowOutcome.UNCHANGED, 0),
      sums.getOrDefault(RowOutcome.FAILED, 0),
      transactionId,
      type.name()
    };
    if (tx.update(ADD, parameters) == 0) {
      tx.update(INSERT, transactionId, type.name());
      tx.update(ADD, parameters);
    }
  }

  public static void delete(Transaction tx, long transactionId) {
    tx.update(DELETE, transactionId);
  }

  private static Counts read(ResultSet row) throws SQLException {
    return new Counts(
        row.getString(1),
        row.getInt(2),
        row.getInt(3),
        row.getInt(4),
        row.getInt(5),
        row.getInt(6),
        row.getInt(7));
  }
}
