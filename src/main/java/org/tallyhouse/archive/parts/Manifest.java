package org.tallyhouse.archive.parts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parts of an archived order, in the order in which they were stored. */
public record Manifest(List<Part> parts) {
  private static final Pattern ENTRY =
      Pattern.compile("([\\w-]{1,40}):(\\w{0,40}):(\\d{1,9}):(\\d{1,10}),");

  /**
   * One part.
   *
   * @param table the table that its records come from, or "" for the order and the external data
   * @param checksum a checksum over the checksums of its batches
   */
  public record Part(String name, String table, int records, long checksum) {
    static Part of(String name, String table, List<RecordBatch.Label> batches) {
      ByteBuffer checksums = ByteBuffer.allocate(batches.size() * Long.BYTES);
      batches.forEach(batch -> checksums.putLong(batch.checksum()));
      int records = batches.isEmpty() ? 0 : batches.getLast().lastRecord();
      return new Part(name, table, records, RecordBatch.checksum(checksums.array()));
    }

    /** Picks this part's batches from all batches of its order, and sorts them. */
    public List<RecordBatch.Label> batchesIn(List<RecordBatch.Label> all) {
      return all.stream()
          .filter(batch -> batch.part().equals(name))
          .sorted(Comparator.comparingInt(RecordBatch.Label::firstRecord))
          .toList();
    }

    /** Whether an order's batches hold this part with no gap, overlap or change. */
    public boolean isWholeIn(List<RecordBatch.Label> all) {
      List<RecordBatch.Label> own = batchesIn(all);
      int next = 1;
      for (RecordBatch.Label batch : own) {
        if (batch.firstRecord() != next) {
          return false;
        }
        next = batch.lastRecord() + 1;
      }
      return equals(of(name, table, own));
    }
  }

  /** Parses what {@link #text} wrote. Returns nothing if the text fails its checksum. */
  public static Optional<Manifest> parse(String text) {
    Matcher entry = ENTRY.matcher(text);
    List<Part> parts = new ArrayList<>();
    while (entry.find()) {
      parts.add(
          new Part(
              entry.group(1),
              entry.group(2),
              Integer.parseInt(entry.group(3)),
              Long.parseLong(entry.group(4))));
    }
    return Optional.of(new Manifest(parts)).filter(manifest -> manifest.text().equals(text));
  }

  /** The stored form: an entry for each part, followed by a checksum of the entries. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (Part part : parts) {
      text.append(part.name + ':' + part.table + ':' + part.records + ':' + part.checksum + ',');
    }
    return text.append(RecordBatch.checksum(text.toString().getBytes(UTF_8))).toString();
  }

  public Optional<Part> part(String name) {
    return parts.stream().filter(part -> part.name.equals(name)).findFirst();
  }

  /** The name of a part that is incomplete in these batches or not in the manifest, if any. */
  public Optional<String> mismatch(List<RecordBatch.Label> batches) {
    return Stream.concat(
            parts.stream().filter(part -> !part.isWholeIn(batches)).map(Part::name),
            batches.stream().map(RecordBatch.Label::part).filter(name -> part(name).isEmpty()))
        .findFirst();
  }
}
