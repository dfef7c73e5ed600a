package org.tallyhouse.inventory.feed;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.reprocess.ReprocessError;

/**
 * How a message came.
 *
 * @param messageId the same for a second delivery of one message
 * @param origin that of its load, if it is the first of its group
 * @param error the error that it is already parked as, if it is being reprocessed
 */
record Delivery(
    Instant arrivedAt,
    boolean persistent,
    String messageId,
    Load.Origin origin,
    @Nullable ReprocessError error) {
  static final Load.Origin JMS = new Load.Origin(Load.Source.JMS, null, null, null);

  /** A message from within the product, which has its own way to make up for a lost one. */
  static Delivery internal(Instant now, Load.Origin origin) {
    return new Delivery(now, true, "", origin, null);
  }

  static Delivery again(ReprocessError error, Load.Origin origin) {
    return new Delivery(error.arrivedAt(), true, "", origin, error);
  }
}
