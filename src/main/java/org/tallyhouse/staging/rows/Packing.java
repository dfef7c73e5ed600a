package org.tallyhouse.staging.rows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Field;
import org.tallyhouse.platform.schema.Outcome;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/** The stored forms of a chunk's rows and of their results. */
public final class Packing {
  /** An outcome is stored as its place here, so only ever add at the end. */
  private static final List<Outcome> OUTCOMES =
      List.of(
          Outcome.PENDING,
          Outcome.CREATED,
          Outcome.UPDATED,
          Outcome.UNCHANGED,
          Outcome.REJECTED,
          Outcome.FAILED);

  private Packing() {}

  /** The fields' names come first, so that a later release with more fields can read the rows. */
  public static byte[] packRows(EntityType type, List<Row> rows) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(rows.size() * 100);
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      writeTexts(out, type.fields().stream().map(Field::name).toList());
      out.writeInt(rows.size());
      for (Row row : rows) {
        for (int i = 0; i < type.fields().size(); i++) {
          String value = row.get(i);
          out.writeBoolean(value != null);
          if (value != null) {
            out.writeUTF(value);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static List<Row> unpackRows(EntityType type, byte[] bytes) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      int[] indexes = readTexts(in).stream().mapToInt(type::indexOf).toArray();
      if (IntStream.of(indexes).anyMatch(index -> index < 0)) {
        throw new IllegalStateException("A later release staged these rows of " + type.name());
      }
      List<Row> rows = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        @Nullable String[] values = new String[type.fields().size()];
        for (int index : indexes) {
          values[index] = in.readBoolean() ? in.readUTF() : null;
        }
        rows.add(new Row(type, values));
      }
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] packResults(List<RowResult> results) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(results.size());
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (RowResult result : results) {
        out.writeByte(OUTCOMES.indexOf(result.outcome()));
        if (result.outcome().isError()) {
          writeTexts(out, result.errors());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static List<RowResult> unpackResults(byte[] bytes) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      List<RowResult> results = new ArrayList<>();
      for (int code = in.read(); code >= 0; code = in.read()) {
        Outcome outcome = OUTCOMES.get(code);
        results.add(new RowResult(outcome, outcome.isError() ? readTexts(in) : List.of()));
      }
      return results;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void writeTexts(DataOutputStream out, List<String> texts) throws IOException {
    out.writeShort(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }
}
