package org.tallyhouse.inventory.intake.receive;

import java.time.Instant;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.reprocess.ReprocessError;

/**
 * How a message came.
 *
 * @param messageId the same for a second delivery of one message; empty if no broker delivered it
 * @param origin the origin that its load gets, if it is the first message of its group
 * @param error the error that it is already parked as, if it is being reprocessed
 */
record Delivery(
    Instant arrivedAt,
    boolean persistent,
    String messageId,
    Load.Origin origin,
    @Nullable ReprocessError error) {
  /** The origin of a message that came through the broker, from a user or from none. */
  static Load.Origin jms(@Nullable String sentBy) {
    return new Load.Origin(Load.Source.JMS, null, null, sentBy);
  }

  /**
   * A message of a file or another feature. It counts as persistent, because its source sends it
   * again if it is lost.
   */
  static Delivery internal(Instant now, Load.Origin origin) {
    return new Delivery(now, true, "", origin, null);
  }

  /** Whether it came from an outside sender, and not from a file or another feature. */
  boolean isFromSender() {
    return origin.source() == Load.Source.JMS;
  }

  /** Whether an operator has given this group id to a message that another group had refused. */
  boolean wasRefusedByAnotherGroup(String groupId) {
    if (error == null) {
      return false;
    }
    ReprocessError.Place before = error.place();
    return before.reference() == null
        && before.groupId() != null
        && !groupId.equals(before.groupId());
  }

  /** The message id in a form of fixed length, if there is one. */
  @Nullable String messageIdDigest() {
    return messageId.isEmpty() ? null : DigestUtils.sha256Hex(messageId).substring(0, 32);
  }

  /** A parked message that an operator is reprocessing. */
  static Delivery again(ReprocessError error, Load.Origin origin) {
    return new Delivery(error.arrivedAt(), true, "", origin, error);
  }
}
