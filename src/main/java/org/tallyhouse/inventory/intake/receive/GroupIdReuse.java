package org.tallyhouse.inventory.intake.receive;

import jakarta.inject.Inject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/**
 * Keeps a second count that is sent under a used group id out of the first count's load.
 *
 * <p>A second count shows itself by a message that has a known number and other content, or that is
 * new to a finished load. From then on nobody can tell which count a message belongs to, so all are
 * refused, even those that equal the first count's. A load that already had all of its messages is
 * not affected. One that was still receiving can never become whole, and fails.
 */
@Service
public class GroupIdReuse {
  private final Repeats repeats;
  private final LoadLifecycle lifecycle;

  @Inject
  public GroupIdReuse(Repeats repeats, LoadLifecycle lifecycle) {
    this.repeats = repeats;
    this.lifecycle = lifecycle;
  }

  /**
   * Checks an outside sender's message against its locked load, and notes on the load what the
   * message shows. Returns why the load refuses it, or nothing if it is new or a repeat.
   */
  Optional<Problem> check(Transaction tx, Load load, StockMessage message, Delivery delivery) {
    if (load.origin().source() != Load.Source.JMS) {
      return Parking.refusalOfNewMessage(load, delivery);
    }
    boolean isEof = message.type() == StockMessage.Type.EOF;
    StagedMessageTable.Row known = StagedMessageTable.find(tx, load, message.key()).orElse(null);
    Received received = load.received();
    // Another ship node's message is parked in the load, where an operator can mend or move it.
    if (known == null || load.options().disagreesOnShipNode(message.header())) {
      Optional<Problem> closed = Parking.refusalOfNewMessage(load, delivery);
      if (closed.isPresent() && !isEof && delivery.error() == null) {
        received.noteGroupIdReused();
      }
      return closed.or(() -> refusalAfterReuse(load));
    }
    if (!repeats.isRepeat(tx, load, known, message)) {
      // If an operator's edit has caused the collision, the sender has not begun a second count.
      if (delivery.error() == null) {
        noteSecondCount(tx, load, message.sequence());
      }
      return Optional.of(otherContent(load, message.sequence()));
    }
    String messageId = delivery.messageIdDigest();
    if (messageId != null && messageId.equals(known.digests().messageIdDigest())) {
      return Optional.empty();
    }
    boolean listsStock = message.items().supplies() > 0 || !message.problems().isEmpty();
    if (!isEof && message.sequence() == null && listsStock && isReceiving(load)) {
      received.noteDoubtfulRepeat();
    }
    return refusalAfterReuse(load);
  }

  /** Why an edited message cannot take the number that it now has in its load, if it cannot. */
  Optional<Problem> checkNumber(Transaction tx, Load load, StockMessage edited) {
    return StagedMessageTable.find(tx, load, edited.key())
        .filter(known -> !repeats.isRepeat(tx, load, known, edited))
        .map(_ -> otherContent(load, edited.sequence()));
  }

  private void noteSecondCount(Transaction tx, Load load, @Nullable Long sequence) {
    load.received().noteGroupIdReused();
    if (isReceiving(load)) {
      String reason =
          "Two messages with %s %d had different content, so it would mix two counts. Send the count again under a new %s."
              .formatted(Header.SEQUENCE, sequence, Header.GROUP_ID);
      lifecycle.finish(tx, load, LoadState.FAILED, reason);
    }
  }

  private static boolean isReceiving(Load load) {
    return load.state().isOpen() && !load.received().hasAll();
  }

  private static Problem otherContent(Load load, @Nullable Long sequence) {
    return Problem.of(
        "The load %s already has a message with %s %d and other content. A new count needs a new %s."
            .formatted(load.groupId(), Header.SEQUENCE, sequence, Header.GROUP_ID));
  }

  private static Optional<Problem> refusalAfterReuse(Load load) {
    if (!load.received().isGroupIdReused()) {
      return Optional.empty();
    }
    return Optional.of(
        Problem.of(
            "The load %s has refused a message of another count, to which this one may belong too. A new count needs a new %s."
                .formatted(load.groupId(), Header.GROUP_ID)));
  }
}
