package org.tallyhouse.inventory.intake.receive;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.Dates;

/** Tells whether a JMS message says the same as the one that its load has under the same key. */
@Service
public class Repeats {
  /**
   * No accepted SnapshotTime lies this far after the EOF of its load, so a message that is dated
   * later is of another count.
   */
  private static final Duration CLEARLY_LATER = Duration.ofMinutes(10);

  private final Parking parking;

  @Inject
  public Repeats(Parking parking) {
    this.parking = parking;
  }

  /**
   * Whether a message repeats a known one, either as that is staged now, or as it first came if it
   * has been parked, edited or ignored since.
   */
  boolean isRepeat(Transaction tx, Load load, StagedMessageTable.Row known, StockMessage message) {
    if (StagedMessageTable.sequence(known.key()) == null) {
      // The key of an unnumbered message or an EOF is a hash of its bytes.
      return true;
    }
    return isStagedAs(load, known, message)
        || parking.originals(tx, load, known.key()).stream()
            .anyMatch(body -> MessageContent.same(MessageReader.read(body, false), message));
  }

  private static boolean isStagedAs(Load load, StagedMessageTable.Row known, StockMessage message) {
    String headerDigest = known.digests().headerDigest();
    return known.kind() == StagedMessageTable.Kind.ITEMS
        && message.problems().isEmpty()
        && MessageContent.sameSupplies(known.content(), message.items().bytes())
        && (MessageContent.isComparable(headerDigest)
            ? MessageContent.digest(message.header()).equals(headerDigest)
            : fitsLoad(load, message.header()));
  }

  /**
   * Compares a header with the options of its load. That is all that can be done for a message that
   * an earlier release has staged, since it stored no digest of the header. The flags and the time
   * are compared loosely, because an EOF may have replaced them.
   */
  private static boolean fitsLoad(Load load, Header header) {
    Received.Eof eof = load.received().eof();
    Dates.Written snapshot = header.snapshotTime();
    boolean countedLater =
        eof != null
            && snapshot != null
            && load.received().hasAll()
            && earliest(snapshot).isAfter(eof.arrivedAt().plus(CLEARLY_LATER));
    return !countedLater && load.options().conflicts(header, eof == null).isEmpty();
  }

  /** The earliest moment that a time can mean, in whatever zone it was written. */
  private static Instant earliest(Dates.Written time) {
    return time.at(ZoneOffset.ofHours(14));
  }
}
