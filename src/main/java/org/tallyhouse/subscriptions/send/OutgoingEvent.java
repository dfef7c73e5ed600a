package org.tallyhouse.subscriptions.send;

import jakarta.json.stream.JsonGenerator;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.tallyhouse.inventory.changes.StockChange;
import org.tallyhouse.platform.rest.JsonOutput;
import org.tallyhouse.subscriptions.store.Subscription;

/**
 * What a receiver is sent: a type, a timestamp and data, in JSON.
 *
 * @param id a hash of the body. An event that is sent again has the same id, and two events with
 *     one id never differ, so a receiver may drop an id that it knows.
 */
@SuppressWarnings("ArrayRecordComponent") // Only read.
public record OutgoingEvent(String id, String type, byte[] body) {
  private static final String STOCK_CHANGED = "stock.changed";

  /** The event of some changes, of which there is at least one. */
  public static OutgoingEvent ofChanges(Subscription to, List<StockChange> changes) {
    return of(to, STOCK_CHANGED, changes.getLast().time(), changes, _ -> {});
  }

  /** One part of a sending of all stock. */
  public static OutgoingEvent ofResend(
      Subscription to, Subscription.Resend resend, List<StockChange> supplies, boolean last) {
    return of(
        to,
        STOCK_CHANGED,
        resend.askedAt(),
        supplies,
        json ->
            json.writeStartObject("resend")
                .write("first", resend.cursor() == null)
                .write("last", last)
                .writeEnd());
  }

  public static OutgoingEvent test(Subscription to, Instant now) {
    return of(to, "subscription.test", now, List.of(), _ -> {});
  }

  private static OutgoingEvent of(
      Subscription to,
      String type,
      Instant time,
      List<StockChange> data,
      Consumer<JsonGenerator> moreFields) {
    byte[] body =
        JsonOutput.bytes(json -> {
          json.writeStartObject()
              .write("type", type)
              .write("timestamp", StockChange.TIME.format(time));
          moreFields.accept(json);
          StockChange.write(json, "data", data);
          json.writeEnd();
        });
    String hash =
        DigestUtils.sha256Hex(to.id() + " " + to.idSalt() + " " + DigestUtils.sha256Hex(body));
    return new OutgoingEvent("msg_" + hash.substring(0, 32), type, body);
  }
}
