package org.tallyhouse.inventory.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.DELETE;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.SqlType;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.PageBuilder;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * The table inventory_supply_temp, which has a row for each message of a load. A message's key is
 * unique within its load, so a second delivery is known by finding its key here.
 */
public final class StagedMessageTable {

  private static final String OF_LOAD =
      " FROM inventory_supply_temp"
          + Where.using("inventory_supply_temp_key")
          + "WHERE load_id = ?";
  private static final String ONE = OF_LOAD + " AND message_key = ?";
  private static final String WITH_DIGESTS =
      "SELECT message_key, kind, content, header_digest, message_id_digest" + ONE;
  private static final String KEYS =
      "SELECT message_key" + OF_LOAD + " AND message_key BETWEEN ? AND ?";
  private static final String AFTER =
      OF_LOAD + " AND message_key > ? ORDER BY load_id, message_key FETCH FIRST ? ROWS ONLY";
  private static final String DELETE =
      "DELETE FROM inventory_supply_temp WHERE load_id = ? AND message_key = ?";
  private static final int SEQUENCE_DIGITS = 18;
  private static final int PAGE_ROWS = 300;

  public static final long MAX_SEQUENCE = 999_999_999_999_999_999L;

  /** What a row's content is. */
  public enum Kind {
    /** An {@link ItemBlock}. */
    ITEMS,
    /** Nothing: the message is a reprocess error. */
    PARKED,
    /** The ItemIDs that could be read in an ignored message, one to a line. */
    IGNORED,
    /** An EOF's XML, in UTF-8. */
    EOF
  }

  /** A message's row. */
  @SuppressWarnings("ArrayRecordComponent") // Only read.
  public record Row(String key, Kind kind, byte[] content, Digests digests) {
    public Row(String key, Kind kind, byte[] content) {
      this(key, kind, content, Digests.NONE);
    }
  }

  /**
   * What is kept of a sender's message beside its items, to tell whether a later message under the
   * same key is a repeat. A digest is null if it is not known.
   */
  public record Digests(@Nullable String headerDigest, @Nullable String messageIdDigest) {
    public static final Digests NONE = new Digests(null, null);
  }

  private StagedMessageTable() {}

  /** The key of a numbered message. Such keys sort by number. */
  public static String key(long sequence) {
    String digits = Long.toString(sequence);
    return "0".repeat(SEQUENCE_DIGITS - digits.length()) + digits;
  }

  /** The key of a message that has no number, which is a hash of its bytes. */
  public static String key(XmlBody body) {
    return "h" + DigestUtils.sha256Hex(body.bytes()).substring(0, 32);
  }

  /** The key of an EOF, which is a hash of its bytes too. */
  public static String eofKey(XmlBody body) {
    return "e" + key(body).substring(1);
  }

  /** The MessageSequence in a key, if it is that of a numbered message. */
  public static @Nullable Long sequence(String key) {
    return key.length() == SEQUENCE_DIGITS ? Long.valueOf(key) : null;
  }

  public static boolean exists(Transaction tx, Load load, String key) {
    return tx.number("SELECT 1" + ONE, load.id(), key) == 1;
  }

  /** A message's row with its digests, which the other readers leave out. */
  public static Optional<Row> find(Transaction tx, Load load, String key) {
    return tx.one(WITH_DIGESTS, StagedMessageTable::readWithDigests, load.id(), key);
  }

  private static Row readWithDigests(ResultSet row) throws SQLException {
    return new Row(
        row.getString(1),
        Kind.valueOf(row.getString(2)),
        row.getBytes(3),
        new Digests(row.getString(4), row.getString(5)));
  }

  /**
   * The keys that a load has between the lowest and the highest of the given ones. A parcel's keys
   * are consecutive, so one range finds them all.
   */
  public static List<String> keysInRange(Transaction tx, Load load, Collection<String> keys) {
    return tx.list(
        KEYS, row -> row.getString(1), load.id(), Collections.min(keys), Collections.max(keys));
  }

  public static void insert(Transaction tx, Load load, List<Row> rows) {
    BulkTable<Row> table =
        new BulkTable<Row>("inventory_supply_temp")
            .column("load_id", SqlType.BIGINT, _ -> load.id())
            .column("message_key", SqlType.TEXT, Row::key)
            .column("kind", SqlType.TEXT, row -> row.kind().name())
            .column("content", SqlType.BYTES, Row::content);
    if (load.origin().source() == Load.Source.JMS) {
      table
          .column("header_digest", SqlType.TEXT, row -> row.digests().headerDigest())
          .column("message_id_digest", SqlType.TEXT, row -> row.digests().messageIdDigest());
    }
    table.insert(tx, rows);
  }

  public static byte[] content(Transaction tx, Load load, String key) {
    return tx.one("SELECT content" + ONE, row -> row.getBytes(1), load.id(), key).orElseThrow();
  }

  public static void delete(Transaction tx, Load load, String key) {
    tx.update(DELETE, load.id(), key);
  }

  /** Deletes up to so many of a load's rows, and returns how many. */
  public static int deleteSome(Transaction tx, Load load, int rows) {
    List<String> keys =
        tx.list(
            "SELECT message_key" + OF_LOAD + Where.first(rows), row -> row.getString(1), load.id());
    return tx.batch(DELETE, keys, key -> Transaction.values(load.id(), key)).length;
  }

  /** The numbers of a file's messages that have come. */
  public static BitSet sequences(Transaction tx, Load load) {
    BitSet sequences = new BitSet();
    tx.each(
        "SELECT message_key" + OF_LOAD,
        row ->
            Optional.ofNullable(sequence(row.getString(1)))
                .ifPresent(number -> sequences.set(number.intValue())),
        load.id());
    return sequences;
  }

  /** The items that a load must leave alone, because a message that named them was ignored. */
  public static Set<String> ignoredItems(Transaction tx, Load load) {
    Set<String> items = new HashSet<>();

    tx.each(
        "SELECT content" + OF_LOAD + " AND kind = 'IGNORED'",
        row -> new String(row.getBytes(1), UTF_8).lines().forEach(items::add),
        load.id());
    return items;
  }

  /**
   * The rows after a key, in key order, as many as fit into a page's bytes. The page's cursor is
   * its last key. The lengths are read first, because a driver fetches many rows' content at once.
   */
  public static Page<Row> after(Transaction tx, Load load, String key) {
    PageBuilder<Long> lengths = new PageBuilder<>(PAGE_ROWS);
    tx.each(
        "SELECT LENGTH(content)" + AFTER,
        row -> {
          long length = row.getLong(1);
          // Derby reads a value whole to learn its length.
          tx.noteValueSize(length);
          lengths.offer(length, length);
        },
        load.id(),
        key,
        PAGE_ROWS + 1);
    if (lengths.rows().isEmpty()) {
      return Page.empty();
    }
    List<Row> rows =
        tx.list(
            "SELECT message_key, kind, content" + AFTER,
            row -> new Row(row.getString(1), Kind.valueOf(row.getString(2)), row.getBytes(3)),
            load.id(),
            key,
            lengths.rows().size());
    return new Page<>(rows, lengths.isFull() && !rows.isEmpty() ? rows.getLast().key() : null);
  }
}
