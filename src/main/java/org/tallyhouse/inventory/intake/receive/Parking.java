package org.tallyhouse.inventory.intake.receive;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.ParkedMessages;
import org.tallyhouse.reprocess.ReprocessError;

/** Parks stock messages, each with a reference to its place in its load if it has one. */
@Service
public class Parking {
  /** The key of an EOF in a reference. */
  static final String EOF = "EOF";

  /** A parked message's place: its load, and its key there. */
  record Reference(long loadId, String key) {
    static Optional<Reference> of(ReprocessError error) {
      return Optional.ofNullable(error.place().reference())
          .map(text -> text.split(":", 2))
          .map(parts -> new Reference(Long.parseLong(parts[0]), parts[1]));
    }

    String text() {
      return LoadLifecycle.errorReferencePrefix(loadId) + key;
    }
  }

  private final ParkedMessages parked;

  @Inject
  public Parking(ParkedMessages parked) {
    this.parked = parked;
  }

  /** Parks a message that its load waits for. */
  ReprocessError parkInLoad(
      Transaction tx,
      Load load,
      String key,
      StockMessage message,
      Delivery delivery,
      List<Problem> problems) {
    String reference = new Reference(load.id(), key).text();
    return park(
        tx,
        place(load, message, reference),
        reference,
        load.origin().sentBy(),
        message,
        delivery,
        problems);
  }

  /** Parks a message that the load of its group id does not take, and so does not wait for. */
  void parkRefused(Transaction tx, Load load, StockMessage message, Delivery delivery) {
    park(
        tx,
        place(load, message, null),
        load.groupId(),
        delivery.origin().sentBy(),
        message,
        delivery,
        message.problems());
  }

  /** Parks a message whose group id cannot be read. */
  void parkWithoutGroup(Transaction tx, StockMessage message, Delivery delivery) {
    var place = new ReprocessError.Place(message.type().label(), null, null);
    // Equal messages with no group id may be from different loads. Each becomes an error of its
    // own, so that the guard can hold each load that was receiving at the time.
    park(
        tx,
        place,
        delivery.messageId(),
        delivery.origin().sentBy(),
        message,
        delivery,
        message.problems());
  }

  private static ReprocessError.Place place(
      Load load, StockMessage message, @Nullable String reference) {
    String handle = load.handle().equals(load.groupId()) ? null : load.handle();
    return new ReprocessError.Place(message.type().label(), load.groupId(), handle, reference);
  }

  private ReprocessError park(
      Transaction tx,
      ReprocessError.Place place,
      String identity,
      @Nullable String sentBy,
      StockMessage message,
      Delivery delivery,
      List<Problem> problems) {
    ReprocessError error = delivery.error();
    if (error != null) {
      parked.keepOpen(tx, error, place, problems);
      return error;
    }
    var arrival =
        new ParkedMessages.Arrival(
            LoadLifecycle.ERROR_SERVICE, delivery.arrivedAt(), sentBy, identity);
    return parked.park(tx, arrival, message.body(), place, problems);
  }

  /** The messages that were parked under a key of a load, as they came and before any edit. */
  List<XmlBody> originals(Transaction tx, Load load, String key) {
    return parked.originals(
        tx, LoadLifecycle.ERROR_SERVICE, load.groupId(), new Reference(load.id(), key).text());
  }

  /** Why a load cannot take a new message, if it cannot. */
  static Optional<Problem> refusalOfNewMessage(Load load, Delivery delivery) {
    if (!load.state().isOpen()) {
      return Optional.of(
          Problem.of(
              "The load %s is %s and takes no more messages. A new count needs a new %s."
                  .formatted(load.groupId(), load.state(), Header.GROUP_ID)));
    }
    if (load.origin().source() != delivery.origin().source()) {
      return Optional.of(
          Problem.of(
              "The %s %s belongs to a load that did not come by JMS. Use another."
                  .formatted(Header.GROUP_ID, load.groupId())));
    }
    return Optional.empty();
  }
}
