package org.tallyhouse.inventory.intake.message;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * A message of a load, as far as it could be read: a block of items, or the EOF.
 *
 * @param sequence its MessageSequence
 * @param count the MessageCount of an EOF
 * @param unknown the names of attributes and elements that mean nothing here
 * @param problems all that is wrong with it; if there is any, its items must not be used
 * @param source the XML that it was read from; null if it was made of typed values
 */
public record StockMessage(
    Type type,
    @Nullable String groupId,
    @Nullable Long sequence,
    @Nullable Long count,
    Header header,
    ItemBlock items,
    Set<String> unknown,
    List<Problem> problems,
    @Nullable XmlBody source) {

  /** What a message is, by the name that its error shows. */
  public enum Type {
    ITEMS("Items"),
    EOF("EOF"),
    UNKNOWN("Unknown");

    private final String label;

    Type(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  /** A block of items that have passed their checks. */
  public static StockMessage ofItems(
      String groupId, long sequence, Header header, ItemBlock items, Set<String> unknown) {
    return new StockMessage(
        Type.ITEMS, groupId, sequence, null, header, items, unknown, List.of(), null);
  }

  /** The EOF of a load that has so many messages. */
  public static StockMessage eof(String groupId, long count, Header header, Set<String> unknown) {
    return new StockMessage(
        Type.EOF, groupId, null, count, header, ItemBlock.EMPTY, unknown, List.of(), null);
  }

  /** A message of which nothing can be read. */
  public static StockMessage unreadable(XmlBody body, Problem why) {
    return new StockMessage(
        Type.UNKNOWN, null, null, null, Header.NONE, ItemBlock.EMPTY, Set.of(), List.of(why), body);
  }

  /** The key under which it is staged in its load, and by which a repeat of it is known. */
  public String key() {
    if (type == Type.EOF) {
      return StagedMessageTable.eofKey(body());
    }
    return sequence == null ? StagedMessageTable.key(body()) : StagedMessageTable.key(sequence);
  }

  /** Its XML, for an operator to mend. A message that has no source is written as XML only now. */
  public XmlBody body() {
    return source != null ? source : MessageWriter.write(this);
  }

  public StockMessage with(Problem problem) {
    List<Problem> all = Stream.concat(problems.stream(), Stream.of(problem)).toList();
    return new StockMessage(type, groupId, sequence, count, header, items, unknown, all, source);
  }

  /**
   * This message with only one problem, its XML, and what it takes to find its place in its load.
   */
  public StockMessage reducedTo(Problem problem) {
    return new StockMessage(
        type,
        groupId,
        sequence,
        count,
        Header.NONE,
        ItemBlock.EMPTY,
        Set.of(),
        List.of(problem),
        body());
  }

  public Set<String> itemIds() {
    return ItemBlock.read(items.bytes()).stream()
        .map(item -> item.key().itemId())
        .collect(Collectors.toSet());
  }
}
