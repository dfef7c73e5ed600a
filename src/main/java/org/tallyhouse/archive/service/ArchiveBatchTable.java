package org.tallyhouse.archive.service;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.SqlType;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.packing.Compression;

/** The table archive_batch. */
final class ArchiveBatchTable {
  private static final String FROM = " FROM archive_batch" + Where.using("archive_batch_key");
  private static final String OF_ORDER = "WHERE order_no = ? AND enterprise_code = ?";
  private static final String LABEL =
      "SELECT part_name, first_record, last_record, plain_bytes, checksum";
  private static final String ENTRIES =
      LABEL + ", enterprise_code, order_no, order_id, order_version, attempt, manifest" + FROM;
  private static final String BODIES =
      LABEL
          + ", body"
          + FROM
          + OF_ORDER
          + " AND attempt = ? AND part_name = ? AND first_record <= ? AND last_record >= ?"
          + " ORDER BY order_no, enterprise_code, attempt, part_name, first_record";
  private static final String LATER =
      "SELECT attempt" + FROM + OF_ORDER + " AND attempt > ?" + Where.first(1);
  private static final String ONE =
      "SELECT attempt"
          + FROM
          + OF_ORDER
          + " AND attempt = ? AND part_name = ? AND first_record = ?";
  private static final String LOCK = "UPDATE archive_turn SET taken = 1";

  /** A row without its body. */
  record Entry(ArchiveAttempt attempt, RecordBatch.Label label, @Nullable String manifest) {}

  /** A row to insert. */
  record NewBatch(ArchiveAttempt attempt, RecordBatch batch, @Nullable String manifest) {}

  private ArchiveBatchTable() {}

  /**
   * Locks the one row of archive_turn, so that other transactions that call this wait for this one.
   */
  static void lock(Transaction tx) {
    tx.update(LOCK);
  }

  static List<Entry> of(Transaction tx, OrderKey key) {
    return tx.list(
        ENTRIES + OF_ORDER, ArchiveBatchTable::entry, key.orderNo(), key.enterpriseCode());
  }

  static Map<OrderKey, List<Entry>> of(Transaction tx, List<OrderKey> keys) {
    List<Entry> entries = new ArrayList<>();
    List<String> numbers = keys.stream().map(OrderKey::orderNo).toList();
    InList.each(tx, ENTRIES + "WHERE order_no", numbers, row -> entries.add(entry(row)));
    return entries.stream().collect(Collectors.groupingBy(entry -> entry.attempt.key()));
  }

  static boolean hasLater(Transaction tx, ArchiveAttempt attempt) {
    OrderKey key = attempt.key();
    return tx.one(LATER, _ -> true, key.orderNo(), key.enterpriseCode(), attempt.number())
        .isPresent();
  }

  static boolean has(Transaction tx, ArchiveAttempt attempt, String part, int firstRecord) {
    OrderKey key = attempt.key();
    return tx.one(
            ONE,
            _ -> true,
            key.orderNo(),
            key.enterpriseCode(),
            attempt.number(),
            part,
            firstRecord)
        .isPresent();
  }

  /** Reads the batches that overlap a range of records, and checks each against its label. */
  static List<RecordBatch> read(
      Transaction tx, ArchiveAttempt attempt, String part, int first, int last) {
    OrderKey key = attempt.key();
    return tx.list(
        BODIES,
        row -> {
          RecordBatch.Label label = label(row);
          String failure = "the batch from record %d of the part %s fails its checksum";
          return unpack(label, row.getBytes(6))
              .orElseThrow(
                  () -> ArchiveFailure.damaged(key, failure.formatted(label.firstRecord(), part)));
        },
        key.orderNo(),
        key.enterpriseCode(),
        attempt.number(),
        part,
        last,
        first);
  }

  /** The batch, if these bytes still unpack to what its label says. */
  private static Optional<RecordBatch> unpack(RecordBatch.Label label, byte[] packed) {
    try {
      return Optional.of(
              new RecordBatch(label, Compression.unpack(packed, RecordBatch.MAX_BYTES + 1)))
          .filter(RecordBatch::isIntact);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  static void insert(Transaction tx, List<NewBatch> batches) {
    try (Compression compression = new Compression()) {
      byKey(NewBatch::attempt, row -> row.batch.label())
          .column("order_id", SqlType.BIGINT, row -> row.attempt.orderId())
          .column("order_version", SqlType.BIGINT, row -> row.attempt.version())
          .column("last_record", SqlType.INTEGER, row -> row.batch.label().lastRecord())
          .column("plain_bytes", SqlType.INTEGER, row -> row.batch.label().bytes())
          .column("checksum", SqlType.BIGINT, row -> row.batch.label().checksum())
          .column("manifest", SqlType.TEXT, NewBatch::manifest)
          .column("body", SqlType.BYTES, row -> compression.pack(row.batch.body()))
          .insert(tx, batches);
    }
  }

  static void delete(Transaction tx, List<Entry> entries) {
    byKey(Entry::attempt, Entry::label).delete(tx, entries);
  }

  private static <T> BulkTable<T> byKey(
      Function<T, ArchiveAttempt> attempt, Function<T, RecordBatch.Label> label) {
    return new BulkTable<T>("archive_batch")
        .key("order_no", SqlType.TEXT, row -> attempt.apply(row).key().orderNo())
        .key("enterprise_code", SqlType.TEXT, row -> attempt.apply(row).key().enterpriseCode())
        .key("attempt", SqlType.BIGINT, row -> attempt.apply(row).number())
        .key("part_name", SqlType.TEXT, row -> label.apply(row).part())
        .key("first_record", SqlType.INTEGER, row -> label.apply(row).firstRecord());
  }

  private static RecordBatch.Label label(ResultSet row) throws SQLException {
    return new RecordBatch.Label(
        row.getString(1), row.getInt(2), row.getInt(3), row.getInt(4), row.getLong(5));
  }

  private static Entry entry(ResultSet row) throws SQLException {
    OrderKey key = new OrderKey(row.getString(6), row.getString(7));
    ArchiveAttempt attempt =
        new ArchiveAttempt(key, row.getLong(8), row.getLong(9), row.getLong(10));
    return new Entry(attempt, label(row), row.getString(11));
  }
}
