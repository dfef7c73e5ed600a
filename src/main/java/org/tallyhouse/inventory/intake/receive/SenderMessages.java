package org.tallyhouse.inventory.intake.receive;

import static org.tallyhouse.platform.memory.MemoryBudget.BACKGROUND_PATIENCE;

import jakarta.inject.Inject;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.memory.Reservation;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * Reads the XML of an outside sender's message within the memory budget, and hands it to the {@link
 * Inbox}. A message on which the server keeps crashing is parked without being read.
 */
@Service
public class SenderMessages {
  /**
   * The text, its bytes, and the copies that are made to compare it with a repeat or to park it.
   */
  private static final int HEAP_PER_BYTE = 8;

  /**
   * Each supply repeats the long attributes of its item, so a small message can make a large block.
   */
  private static final int BLOCK_HEAP_PER_BYTE = 500;

  private static final long MAX_BLOCK_HEAP = 4L * XmlBody.MAX_BYTES;

  private static final Problem SET_ASIDE =
      Problem.of(
          CrashGuard.SET_ASIDE + " Remove the cause, such as too small a heap, and reprocess it.");

  private static final Problem NOT_XML =
      Problem.of("The message is neither a TextMessage nor a BytesMessage.");

  private final Inbox inbox;
  private final MemoryBudget budget;
  private final CrashGuard crashes;

  @Inject
  public SenderMessages(Inbox inbox, MemoryBudget budget, CrashGuard crashes) {
    this.inbox = inbox;
    this.budget = budget;
    this.crashes = crashes;
  }

  /**
   * Returns once the message is staged or parked.
   *
   * @param body null for a message that holds neither text nor bytes
   * @param markedEof whether it came with the JMS property MessageType=EOF
   */
  public void receive(@Nullable XmlBody body, boolean markedEof, Envelope envelope) {
    String messageId = envelope.messageId();
    if (body == null) {
      inbox.receiveFromSender(StockMessage.unreadable(XmlBody.of(""), NOT_XML), envelope);
      return;
    }
    String name =
        "the message " + (messageId != null ? messageId : DigestUtils.sha256Hex(body.bytes()));
    long size = body.bytes().length;
    try (CrashGuard.Attempt attempt = crashes.begin(name, "", BACKGROUND_PATIENCE);
        Reservation memory = new Reservation(budget, "stock messages", BACKGROUND_PATIENCE)) {
      memory.atLeast(HEAP_PER_BYTE * size + Math.min(BLOCK_HEAP_PER_BYTE * size, MAX_BLOCK_HEAP));
      inbox.receiveFromSender(
          attempt.isGivenUp()
              ? MessageReader.unread(body, markedEof, SET_ASIDE)
              : MessageReader.read(body, markedEof),
          envelope);
    }
  }
}
