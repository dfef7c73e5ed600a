package org.tallyhouse.inventory.intake.receive;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.users.Senders;
import org.tallyhouse.inventory.load.GroupIdTable;
import org.tallyhouse.platform.db.Transaction;

/**
 * What the broker says about a sender's message.
 *
 * @param messageId the same for a second delivery; null if the sender gives its messages no ids
 * @param senderName whom the embedded broker took it from; null for feeder
 * @param validatedUser whom an outside broker took it from, if that broker says so
 */
public record Envelope(
    Instant arrivedAt,
    boolean persistent,
    @Nullable String messageId,
    @Nullable String senderName,
    @Nullable String validatedUser) {

  /** What the message's load and errors are stored under; null if it has no user. */
  @Nullable String sentBy(Transaction tx, @Nullable String groupId) {
    if (validatedUser == null) {
      return senderName;
    }
    return groupId != null && GroupIdTable.isOpenToAnySender(tx, groupId)
        ? null
        : Senders.senderName(tx, validatedUser);
  }
}
