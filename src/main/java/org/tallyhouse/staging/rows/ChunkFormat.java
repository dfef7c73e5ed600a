package org.tallyhouse.staging.rows;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.packing.Packer;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;

/** Packs a chunk's rows and results into the bytes that are stored, and unpacks them. */
public final class ChunkFormat {
  /** An outcome is stored as its index in this list, so new ones must be added at the end. */
  private static final List<RowOutcome> OUTCOMES =
      List.of(
          RowOutcome.PENDING,
          RowOutcome.CREATED,
          RowOutcome.UPDATED,
          RowOutcome.UNCHANGED,
          RowOutcome.REJECTED,
          RowOutcome.FAILED);

  private ChunkFormat() {}

  /** Writes the field names first, so that a later release with more fields can read the rows. */
  static byte[] packRows(EntityType type, List<Row> rows) {
    Packer out = fieldNames(type);
    rows.forEach(row -> pack(row, out));
    return out.packed();
  }

  /** Gives a digest the bytes of {@link #packRows}, without holding them all at once. */
  public static void digestRows(EntityType type, List<Row> rows, MessageDigest digest) {
    Packer out = fieldNames(type);
    for (Row row : rows) {
      digest.update(out.packed());
      out.clear();
      pack(row, out);
    }
    digest.update(out.packed());
  }

  private static Packer fieldNames(EntityType type) {
    return new Packer().texts(type.fields().stream().map(EntityField::name).toList());
  }

  private static void pack(Row row, Packer out) {
    for (int i = 0, fields = row.type().fields().size(); i < fields; i++) {
      out.text(row.get(i));
    }
  }

  static List<Row> unpackRows(EntityType type, byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int[] indexes = Packer.readTexts(in).stream().mapToInt(type::indexOf).toArray();
    if (IntStream.of(indexes).anyMatch(index -> index < 0)) {
      throw new IllegalStateException("A later release staged these rows of " + type.name());
    }
    List<Row> rows = new ArrayList<>();
    while (in.hasRemaining()) {
      @Nullable String[] values = new String[type.fields().size()];
      for (int index : indexes) {
        values[index] = Packer.readOptionalText(in);
      }
      rows.add(new Row(type, values));
    }
    return rows;
  }

  static byte[] packResults(List<RowResult> results) {
    Packer out = new Packer();
    for (RowResult result : results) {
      out.mark(OUTCOMES.indexOf(result.outcome()));
      if (result.outcome().isError()) {
        out.texts(result.errors());
      }
    }
    return out.packed();
  }

  static List<RowResult> unpackResults(byte[] bytes) {
    List<RowResult> results = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      RowOutcome outcome = OUTCOMES.get(in.get());
      results.add(new RowResult(outcome, outcome.isError() ? Packer.readTexts(in) : List.of()));
    }
    return results;
  }
}
