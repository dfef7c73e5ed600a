package org.tallyhouse.staging.rows;

import jakarta.ws.rs.DELETE;
import java.util.List;
import java.util.function.Consumer;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.RowResult;

/**
 * The table staging_chunk, for one entity in one staging transaction. Rows are stored in chunks of
 * up to 1,000. A writer must hold the lock on the staging transaction.
 */
public final class StagedRowTable {
  static final int CHUNK_ROWS = 1000;

  private static final String TABLE = "staging_chunk" + Where.using("staging_chunk_key");
  private static final String OF_ENTITY = "WHERE transaction_id = ? AND entity = ? ";
  private static final String IN_ORDER = "ORDER BY transaction_id, entity, end_position";
  private static final String INSERT =
      """
      INSERT INTO staging_chunk
        (transaction_id, entity, end_position, first_position, error_count, results, packed_rows)
      VALUES (?, ?, ?, ?, ?, ?, ?)
      """;
  private static final String AT =
      "SELECT first_position, results, packed_rows FROM "
          + TABLE
          + OF_ENTITY
          + "AND end_position > ? "
          + IN_ORDER
          + Where.first(1);
  private static final String WITH_ERRORS =
      "SELECT first_position, error_count FROM "
          + TABLE
          + OF_ENTITY
          + "AND error_count > 0 "
          + IN_ORDER;
  private static final String SET_RESULTS =
      "UPDATE staging_chunk SET error_count = ?, results = ? " + OF_ENTITY + "AND end_position = ?";
  private static final String FIRST =
      "SELECT end_position FROM " + TABLE + OF_ENTITY + IN_ORDER + Where.first(1);
  private static final String DELETE =
      "DELETE FROM staging_chunk " + OF_ENTITY + "AND end_position <= ?";

  /** Where a chunk with rejected or failed rows begins, and how many it has. */
  public record Errors(int first, int count) {}

  private final Transaction tx;
  private final long transactionId;
  private final EntityType type;

  public StagedRowTable(Transaction tx, long transactionId, EntityType type) {
    this.tx = tx;
    this.transactionId = transactionId;
    this.type = type;
  }

  /** Stores the rows of a call after those that are already stored. */
  public void append(Chunk call) {
    for (int from = 0; from < call.rows().size(); from += CHUNK_ROWS) {
      int to = Math.min(from + CHUNK_ROWS, call.rows().size());
      List<RowResult> results = call.results().subList(from, to);
      tx.update(
          INSERT,
          transactionId,
          type.name(),
          call.first() + to,
          call.first() + from,
          errorCount(results),
          ChunkFormat.packResults(results),
          ChunkFormat.packRows(type, call.rows().subList(from, to)));
    }
  }

  /** The chunk that holds a position. */
  public Chunk at(int position) {
    return tx.one(
            AT,
            stored -> {
              int first = stored.getInt(1);
              List<RowResult> results = ChunkFormat.unpackResults(stored.getBytes(2));
              return new Chunk(first, ChunkFormat.unpackRows(type, stored.getBytes(3)), results);
            },
            transactionId,
            type.name(),
            position)
        .orElseThrow(() -> Refusal.notFound("The transaction's rows are being purged."));
  }

  /** Passes each chunk that holds a position from {@code from} up to {@code to} to a consumer. */
  public void each(int from, int to, Consumer<Chunk> consumer) {
    for (int position = from; position < to; ) {
      Chunk chunk = at(position);
      consumer.accept(chunk);
      position = chunk.end();
    }
  }

  public List<Errors> errors() {
    return tx.list(
        WITH_ERRORS, row -> new Errors(row.getInt(1), row.getInt(2)), transactionId, type.name());
  }

  /** Replaces the results of the chunk that begins at a position. */
  public void setResults(int first, List<RowResult> results) {
    tx.update(
        SET_RESULTS,
        errorCount(results),
        ChunkFormat.packResults(results),
        transactionId,
        type.name(),
        first + results.size());
  }

  /** Deletes the first chunks, with about this many rows, and returns whether there were any. */
  public boolean deleteSome(int rows) {
    long end = tx.number(FIRST, transactionId, type.name()) + rows;
    return tx.update(DELETE, transactionId, type.name(), end) > 0;
  }

  private static int errorCount(List<RowResult> results) {
    return (int) results.stream().filter(result -> result.outcome().isError()).count();
  }
}
