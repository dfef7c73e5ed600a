package org.tallyhouse.archive.parts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.zip.CRC32C;

/**
 * Consecutive records of one part.
 *
 * @param body the records in UTF-8, each ended by a line feed
 */
@SuppressWarnings("ArrayRecordComponent") // Copying megabytes on each access would buy nothing.
public record RecordBatch(Label label, byte[] body) {
  /** Enough for the largest order, or for a similar amount of data from user exits. */
  public static final int MAX_BYTES = 48 << 20;

  /**
   * What is known of a batch without reading it. Records count from 1 within their part.
   *
   * @param bytes the size of the body, before compression
   * @param checksum the body's CRC-32C
   */
  public record Label(String part, int firstRecord, int lastRecord, int bytes, long checksum) {}

  public static RecordBatch of(String part, int firstRecord, int lastRecord, byte[] body) {
    return new RecordBatch(
        new Label(part, firstRecord, lastRecord, body.length, checksum(body)), body);
  }

  static long checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return crc.getValue();
  }

  /** Whether the body is what the label says. */
  public boolean isIntact() {
    int records = 0;
    for (byte b : body) {
      records += b == '\n' ? 1 : 0;
    }
    return records > 0
        && records == label.lastRecord - label.firstRecord + 1
        && body.length == label.bytes
        && checksum(body) == label.checksum;
  }

  public List<String> records() {
    return new String(body, UTF_8).lines().toList();
  }
}
