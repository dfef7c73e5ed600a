package org.tallyhouse.inventory.intake.message;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * Reads the XML of an {@code <Items>} message or an EOF. It never fails: what is wrong becomes a
 * problem.
 */
public final class MessageReader {

  private final BlockBuilder block = new BlockBuilder();
  private final List<Problem> problems = block.problems();
  private StockMessage.Type type = StockMessage.Type.UNKNOWN;
  private Header header = Header.NONE;
  private @Nullable String groupId;
  private @Nullable Long sequence;
  private @Nullable Long count;

  private MessageReader() {}

  /**
   * Reads a message.
   *
   * @param markedEof whether it came with the JMS property MessageType=EOF
   */
  public static StockMessage read(XmlBody body, boolean markedEof) {
    MessageReader reader = new MessageReader();
    try {
      if (body.bytes().length > XmlBody.MAX_BYTES) {
        throw new BadXml("The message is larger than 16 MB. Send fewer items in each <Items>.", 1);
      }
      reader.readRoot(body.reader(), markedEof);
    } catch (BadXml e) {
      reader.problems.add(e.problem());
      reader.salvage(body, markedEof);
    }
    return reader.message(body);
  }

  /** A message that is not to be parsed, with only a problem and what it takes to find its load. */
  public static StockMessage unread(XmlBody body, boolean markedEof, Problem why) {
    MessageReader reader = new MessageReader();
    reader.problems.add(why);
    reader.salvage(body, markedEof);
    return reader.message(body);
  }

  private StockMessage message(XmlBody body) {
    return new StockMessage(
        type, groupId, sequence, count, header, block.items(), block.unknown(), problems, body);
  }

  private void readRoot(XmlReader xml, boolean markedEof) throws BadXml {
    xml.nextChild();
    if (xml.is("Items")) {
      type = StockMessage.Type.ITEMS;
    } else if (xml.is("EOF") || (xml.is("Inventory") && markedEof)) {
      type = StockMessage.Type.EOF;
    }
    Attributes root = new Attributes(problems).add(xml);
    readAttributes(root);
    if (type == StockMessage.Type.UNKNOWN) {
      throw xml.bad(
          "The message is <%s>. Send <Items> messages, and then <EOF> or an empty <Inventory> with the JMS property MessageType=EOF."
              .formatted(xml.name()));
    }
    if (type == StockMessage.Type.ITEMS) {
      ItemsReader items = new ItemsReader(xml, root, block);
      while (xml.nextChildWithoutText()) {
        items.readChild();
      }
    } else {
      block.unknown().addAll(root.unread());
      ItemsReader.skipChildren(xml, block);
    }
    xml.finish();
    if (type == StockMessage.Type.ITEMS && markedEof && block.size() > 0) {
      problems.add(
          Problem.of("The message holds items, but has the JMS property MessageType=EOF."));
    } else if (markedEof) {
      type = StockMessage.Type.EOF;
    }
  }

  private void readAttributes(Attributes root) {
    block.use(RootAttributes.readNotation(root));
    groupId = root.require(Header.GROUP_ID, Header::parseGroupId);
    sequence = root.get(Header.SEQUENCE, MessageReader::number);
    count = root.get(Header.COUNT, MessageReader::number);
    header = Header.read(root, type == StockMessage.Type.ITEMS);
  }

  private static long number(String text) {
    return Numbers.whole(text, 0, StagedMessageTable.MAX_SEQUENCE);
  }

  /**
   * A message that is not well-formed must still hold up its load, so its text is searched for its
   * group id.
   */
  private void salvage(XmlBody body, boolean markedEof) {
    if (groupId == null) {
      String text = body.text();
      Attributes found = new Attributes(new ArrayList<>());
      for (String name : List.of(Header.GROUP_ID, Header.SEQUENCE)) {
        AttributeSearch.values(text, name).findFirst().ifPresent(value -> found.add(name, value));
      }
      groupId = found.get(Header.GROUP_ID, Header::parseGroupId);
      sequence = found.get(Header.SEQUENCE, MessageReader::number);
      if (groupId != null && type == StockMessage.Type.UNKNOWN) {
        type =
            AttributeSearch.hasElement(text, "Items")
                ? StockMessage.Type.ITEMS
                : markedEof || AttributeSearch.hasElement(text, "EOF")
                    ? StockMessage.Type.EOF
                    : type;
      }
    }
  }
}
