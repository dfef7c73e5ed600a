package org.tallyhouse.orders.store;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;

/**
 * An order's row in order_header, which stays when the order is archived.
 *
 * @param id the microsecond of its creation, so that it differs from the id of an order with the
 *     same number in another database
 * @param version rises with each change, and with a restore
 * @param lastPosition the highest position of any record, which estimates how many there are
 * @param bytes the size of its XML
 * @param externalSystem the integration that last changed it, or null if that was done over REST
 */
@Exported
public record OrderHeader(
    long id,
    OrderKey key,
    String customerNo,
    String status,
    Instant orderDate,
    long version,
    Instant changedAt,
    boolean archived,
    int openHolds,
    int lastPosition,
    long bytes,
    @Nullable String externalSystem) {

  /** The status that Order Search shows for an archived order. */
  public static final String ARCHIVED = "archived";

  /**
   * The most heap that the order takes once it is parsed, which is when it is all tiny elements.
   */
  public long heapBytes() {
    return 30 * bytes;
  }

  /** A status in the form by which it is searched. */
  public static String statusKey(String status) {
    return status.toLowerCase(Locale.ROOT);
  }

  public static Refusal refusalToChange(OrderKey key) {
    return Refusal.conflict("The order " + key + " is archived. Restore it before changing it.");
  }
}
