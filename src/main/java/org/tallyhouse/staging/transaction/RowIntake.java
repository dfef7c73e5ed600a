package org.tallyhouse.staging.transaction;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.staging.entities.StagingEntity;
import org.tallyhouse.staging.rows.CheckedRow;
import org.tallyhouse.staging.rows.Chunk;
import org.tallyhouse.staging.rows.ChunkFormat;
import org.tallyhouse.staging.rows.KeyIndex;
import org.tallyhouse.staging.rows.RowCheck;
import org.tallyhouse.staging.rows.RowCountTable;
import org.tallyhouse.staging.rows.RowReport;
import org.tallyhouse.staging.rows.SavedKeys;
import org.tallyhouse.staging.rows.SentRow;
import org.tallyhouse.staging.rows.StagedRowTable;

/**
 * Checks the rows of a call, and saves each with its result. A rejected row is kept for its sender
 * to look up.
 */
@Service
public class RowIntake {
  /** The upper limit of the setting, because JAX-WS refuses an element with more children. */
  public static final int MAX_ROWS_PER_CALL = 50_000;

  /** Limits the heap for finding duplicates: the keys of this many rows take 64 MB. */
  public static final int MAX_ROWS_PER_ENTITY = 3_000_000;

  private static final int KEY_CACHE_BYTES = 100 << 20;

  /** The reply to a call. Row numbers count from 1 in that call. */
  public record Receipt(int savedCount, List<RowReport> rejected) {}

  private record EntityOf(long transactionId, String entity) {}

  /** The BatchId of a call, with a digest of the call's rows. */
  private record BatchId(String id, String digest) {
    static BatchId of(String id, EntityType type, List<CheckedRow> rows) {
      MessageDigest digest = DigestUtils.getSha256Digest();
      ChunkFormat.digestRows(type, rows.stream().map(CheckedRow::row).toList(), digest);
      // A row keeps no value for a bad field. If the sender corrects the row by leaving that field
      // out, only the number of its errors shows that it has changed.
      rows.forEach(row -> digest.update((byte) row.errors().size()));
      return new BatchId(id, HexFormat.of().formatHex(digest.digest()));
    }
  }

  private final Database database;
  private final Clock clock;
  private final int maxRowsPerCall;
  private final Cache<EntityOf, SavedKeys> savedKeys =
      Caffeine.newBuilder()
          .maximumWeight(KEY_CACHE_BYTES)
          .weigher((EntityOf _, SavedKeys keys) -> keys.bytes())
          .expireAfterAccess(Duration.ofMinutes(2))
          .softValues()
          .build();

  @Inject
  public RowIntake(Database database, Clock clock, Settings settings) {
    this.database = database;
    this.clock = clock;
    this.maxRowsPerCall =
        (int) settings.number("tallyhouse.staging.max.rows", 10_000, 1, MAX_ROWS_PER_CALL);
  }

  public Receipt set(
      Caller caller,
      Ownership.Owned owned,
      StagingEntity entity,
      List<SentRow> sent,
      @Nullable String batchId) {
    EntityType type = entity.type();
    caller.require(Permission.SEND);
    if (!owned.system().imports().contains(type.name())) {
      throw FaultCode.ACCESS_DENIED.because(
          "This integration may not import %s; an admin adds it to the imports."
              .formatted(type.name()));
    }
    if (sent.size() > maxRowsPerCall) {
      throw FaultCode.TOO_MANY_ROWS.because(
          "A call takes at most %d rows, and nothing of this one was saved; send several calls."
              .formatted(maxRowsPerCall));
    }
    List<CheckedRow> rows = sent.stream().map(row -> check(caller, entity, row)).toList();
    BatchId batch = batchId == null ? null : BatchId.of(batchId, type, rows);
    return database.get(tx -> save(tx, owned.transactionId(), type, rows, batch));
  }

  private static CheckedRow check(Caller caller, StagingEntity entity, SentRow sent) {
    CheckedRow checked = RowCheck.of(entity.type(), sent);
    return entity.whyForbidden(caller, checked.row()).map(checked::with).orElse(checked);
  }

  private Receipt save(
      Transaction tx, long id, EntityType type, List<CheckedRow> rows, @Nullable BatchId batch) {
    StagingTransaction transaction = StagingTransaction.lock(tx, id);
    StagedRowTable staged = new StagedRowTable(tx, id, type);
    ProcessingStatus status = transaction.status();
    if (batch != null && status != ProcessingStatus.ABORTED && status != ProcessingStatus.EXPIRED) {
      Optional<BatchIdTable.Entry> earlier = BatchIdTable.find(tx, id, type, batch.id());
      if (earlier.isPresent()) {
        return repeatReceipt(staged, earlier.get(), batch, rows.size());
      }
    }
    if (status != ProcessingStatus.OPEN) {
      throw transaction.closedRefusal("it takes no more rows");
    }
    int first = RowCountTable.of(tx, id, type).received();
    if (first + rows.size() > MAX_ROWS_PER_ENTITY) {
      throw FaultCode.TOO_MANY_ROWS.because(
          "A transaction takes at most %d rows of one entity; commit it and begin another."
              .formatted(MAX_ROWS_PER_ENTITY));
    }
    transaction.touch(clock.instant());
    if (batch != null) {
      BatchIdTable.insert(tx, id, type, batch.id(), new BatchIdTable.Entry(batch.digest(), first));
    }
    if (rows.isEmpty()) {
      return new Receipt(0, List.of());
    }
    EntityOf cacheKey = new EntityOf(id, type.name());
    SavedKeys keys = savedKeys.get(cacheKey, _ -> new SavedKeys());
    keys.catchUp(staged, first);
    Chunk call =
        new Chunk(first, rows.stream().map(CheckedRow::row).toList(), results(type, rows, keys));
    staged.append(call);
    RowCountTable.add(tx, id, type, rows.size(), call.results());
    tx.afterCommit(() -> {
      keys.add(call);
      // The keys have grown, and the cache weighs a value only when it is put.
      savedKeys.put(cacheKey, keys);
    });
    return receipt(List.of(call), first, rows.size());
  }

  /** The reply that an earlier call with the same BatchId got, rebuilt from its stored rows. */
  private static Receipt repeatReceipt(
      StagedRowTable staged, BatchIdTable.Entry earlier, BatchId batch, int count) {
    if (!earlier.digest().equals(batch.digest())) {
      throw FaultCode.BATCH_ID_REUSED.because(
          "An earlier call had this BatchId and other rows; give each call its own BatchId.");
    }
    List<Chunk> chunks = new ArrayList<>();
    staged.each(earlier.firstPosition(), earlier.firstPosition() + count, chunks::add);
    return receipt(chunks, earlier.firstPosition(), count);
  }

  /** Gives each row its result, and rejects those whose key the transaction has already saved. */
  private static List<RowResult> results(EntityType type, List<CheckedRow> rows, SavedKeys saved) {
    Map<String, Integer> inThisCall = new HashMap<>();
    List<RowResult> results = new ArrayList<>();
    for (CheckedRow row : rows) {
      String key = row.row().key();
      Integer earlierRow = inThisCall.get(key);
      if (row.hasKey() && (earlierRow != null || saved.positionOf(key) != KeyIndex.ABSENT)) {
        String error =
            "The key %s is a duplicate: %s has the same %s."
                .formatted(
                    row.row().label(),
                    earlierRow == null ? "an earlier call of the transaction" : "row " + earlierRow,
                    type.name());
        results.add(row.with(error).result());
      } else {
        results.add(row.result());
        if (row.errors().isEmpty()) {
          inThisCall.put(key, results.size());
        }
      }
    }
    return results;
  }

  private static Receipt receipt(List<Chunk> chunks, int first, int count) {
    List<RowReport> rejected = new ArrayList<>();
    for (Chunk chunk : chunks) {
      for (int position = chunk.first(); position < chunk.end(); position++) {
        RowResult result = chunk.result(position);
        if (result.outcome() == RowOutcome.REJECTED) {
          rejected.add(RowReport.of(position - first + 1, chunk.row(position), result));
        }
      }
    }
    return new Receipt(count - rejected.size(), rejected);
  }
}
