package org.tallyhouse.inventory.intake.format;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * A message as far as it could be read.
 *
 * @param unknown the names of attributes and elements that mean nothing here
 * @param problems all that is wrong with it; if there is any, its items must not be used
 */
public record StockMessage(
    Type type,
    Supplier<XmlBody> xml,
    @Nullable String groupId,
    @Nullable Long sequence,
    @Nullable Long count,
    Header header,
    ItemBlock items,
    Set<String> unknown,
    List<Problem> problems) {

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

  /** A message of which nothing can be read. */
  public static StockMessage unreadable(XmlBody body, Problem why) {
    return new StockMessage(
        Type.UNKNOWN,
        () -> body,
        null,
        null,
        null,
        Header.NONE,
        ItemBlock.EMPTY,
        Set.of(),
        List.of(why));
  }

  public XmlBody body() {
    return xml.get();
  }

  public StockMessage with(Problem problem) {
    List<Problem> all = Stream.concat(problems.stream(), Stream.of(problem)).toList();
    return new StockMessage(type, xml, groupId, sequence, count, header, items, unknown, all);
  }

  /** This with no more than it takes to find its place in its load. */
  public StockMessage stripped() {
    return new StockMessage(
        type, xml, groupId, sequence, count, Header.NONE, ItemBlock.EMPTY, Set.of(), List.of());
  }

  public Set<String> itemIds() {
    return ItemBlock.read(items.bytes()).stream()
        .map(item -> item.key().itemId())
        .collect(Collectors.toSet());
  }
}
