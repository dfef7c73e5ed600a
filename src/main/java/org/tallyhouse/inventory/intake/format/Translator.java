package org.tallyhouse.inventory.intake.format;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;

/** Turns the blocks that a {@link StockFormat} yields into the numbered messages of one load. */
public final class Translator {
  /** The most items that a format may put into one block. */
  public static final int MAX_ITEMS = 1000;

  private static final int MAX_MESSAGES = 5_000_000;

  private final String groupId;
  private final Consumer<StockMessage> out;
  private final Runnable makeRoom;
  private final Set<String> unknown = new LinkedHashSet<>();
  private int messages;
  private long skippedRows;

  /** Takes, last, an action that waits for the memory for a message of the largest size. */
  public Translator(String groupId, Consumer<StockMessage> out, Runnable makeRoom) {
    this.makeRoom = makeRoom;
    this.groupId = groupId;
    this.out = out;
  }

  /** Begins a block, which gets the memory that it needs as it grows. */
  public BlockBuilder newBlock() {
    return new BlockBuilder(makeRoom);
  }

  /** Gets the memory for a block of this size, before it is copied as it was written. */
  public void expectCopy(long size) {
    if (size > BlockBuilder.USUAL_BYTES / 3) {
      makeRoom.run();
    }
  }

  /** The attributes by which the next message will be known: its group id and its number. */
  public Map<String, String> nextIdentity() {
    Map<String, String> identity = new LinkedHashMap<>();
    identity.put(Header.GROUP_ID, groupId);
    identity.put(Header.SEQUENCE, Integer.toString(messages + 1));
    return identity;
  }

  /** Sends a block that has no problems. */
  public void send(Header header, BlockBuilder block) throws BadFile {
    if (!block.problems().isEmpty()) {
      throw new IllegalArgumentException("A block with problems must be sent as it was written");
    }
    out.accept(
        StockMessage.ofItems(groupId, nextSequence(), header, block.items(), block.unknown()));
  }

  /**
   * Sends a block that has problems, to be parked. Its XML is read as a sender's would be, so that
   * each problem points to its line in the text that the operator gets to edit.
   *
   * @param xml an {@code <Items>} with the {@link #nextIdentity} and the values as they were
   *     written
   */
  public void sendAsWritten(XmlBody xml) throws BadFile {
    nextSequence();
    out.accept(MessageReader.read(xml, false));
  }

  /** Sends a message that its format has made itself, under the number that it is given. */
  public void send(BiFunction<String, Long, StockMessage> message) throws BadFile {
    out.accept(message.apply(groupId, (long) nextSequence()));
  }

  /** Notes the rows of a table that were no stock, such as its totals. */
  public void noteSkipped(long rows) {
    skippedRows += rows;
  }

  public long skippedRows() {
    return skippedRows;
  }

  private int nextSequence() throws BadFile {
    if (messages == MAX_MESSAGES) {
      throw new BadFile(
          Problem.of(
              "The file has over " + MAX_MESSAGES + " <Items>. Put about 100 items in each."));
    }
    return ++messages;
  }

  /** Notes a name outside any block that means nothing in a load. */
  public void noteUnknown(String name) {
    unknown.add(name);
  }

  /** The EOF, for when the whole file has been read. */
  public StockMessage eof(@Nullable String shipNode) {
    // A file with no items has no other message that could name its ship node.
    return StockMessage.eof(groupId, messages, Header.of(messages == 0 ? shipNode : null), unknown);
  }
}
