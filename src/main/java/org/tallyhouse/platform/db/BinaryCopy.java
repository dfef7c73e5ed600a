package org.tallyhouse.platform.db;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ByteConverter;

/**
 * Streams rows into a PostgreSQL table in COPY's binary format. The database stores the first rows
 * while later ones are still being encoded.
 */
final class BinaryCopy implements AutoCloseable {
  /** The signature, no flags and no extension. */
  private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

  private static final int ABSENT = -1;

  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 15).put(HEADER);
  private final CopyIn copy;

  BinaryCopy(Transaction tx, String tableAndColumns) throws SQLException {
    this.copy =
        PostgresqlDriver.copy(tx, "COPY " + tableAndColumns + " FROM STDIN (FORMAT binary)");
  }

  void beginRow(int columns) throws SQLException {
    room(Short.BYTES).putShort((short) columns);
  }

  void add(SqlType type, @Nullable Object value) throws SQLException {
    if (value == null) {
      room(Integer.BYTES).putInt(ABSENT);
      return;
    }
    switch (type) {
      case INTEGER -> field(Integer.BYTES).putInt((Integer) value);
      case BIGINT -> field(Long.BYTES).putLong((Long) value);
      case FLAG -> field(1).put((byte) ((Boolean) value ? 1 : 0));
      case TEXT -> add(((String) value).getBytes(UTF_8));
      case DECIMAL -> add(ByteConverter.numeric((BigDecimal) value));
      case BYTES -> add((byte[]) value);
    }
  }

  private void add(byte[] bytes) throws SQLException {
    room(Integer.BYTES).putInt(bytes.length);
    if (room(bytes.length).remaining() < bytes.length) {
      copy.writeToCopy(bytes, 0, bytes.length);
    } else {
      buffer.put(bytes);
    }
  }

  private ByteBuffer field(int bytes) throws SQLException {
    return room(Integer.BYTES + bytes).putInt(bytes);
  }

  private ByteBuffer room(int bytes) throws SQLException {
    if (buffer.remaining() < bytes) {
      send();
    }
    return buffer;
  }

  private void send() throws SQLException {
    copy.writeToCopy(buffer.array(), 0, buffer.position());
    buffer.clear();
  }

  void end() throws SQLException {
    beginRow(ABSENT);
    send();
    copy.endCopy();
  }

  /** A copy that was left open would block its connection for good. */
  @Override
  public void close() throws SQLException {
    if (copy.isActive()) {
      copy.cancelCopy();
    }
  }
}
