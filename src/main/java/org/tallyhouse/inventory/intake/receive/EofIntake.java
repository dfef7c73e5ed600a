package org.tallyhouse.inventory.intake.receive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.ParkedMessages;
import org.tallyhouse.reprocess.ReprocessError;

/** Takes a locked load's EOF. It stays parked as long as other errors of the load are open. */
@Service
public class EofIntake {
  private final HeaderRules headers;
  private final Parking parking;
  private final ParkedMessages parked;
  private final LoadLifecycle lifecycle;
  private final Clock clock;

  @Inject
  public EofIntake(
      HeaderRules headers,
      Parking parking,
      ParkedMessages parked,
      LoadLifecycle lifecycle,
      Clock clock) {
    this.headers = headers;
    this.parking = parking;
    this.parked = parked;
    this.lifecycle = lifecycle;
    this.clock = clock;
  }

  /** Takes an EOF as it arrives. Returns whether it is bad or unwanted, and so has been parked. */
  boolean accept(Transaction tx, Load load, StockMessage message, Delivery delivery) {
    Received received = load.received();
    if (StagedMessageTable.exists(tx, load, eofKey(message))) {
      received.add(Tally.REPEAT, clock.instant());
      return false;
    }
    Optional<Problem> closed = Parking.refusalOfNewMessage(load, delivery);
    if (closed.isPresent()) {
      parking.parkRefused(tx, load, message.with(closed.get()), delivery);
      return true;
    }
    // A new EOF replaces one that is parked.
    Long earlier = received.eofErrorId();
    if (earlier != null) {
      parked.settle(tx, parked.lock(tx, earlier), ReprocessError.State.FIXED, Caller.SYSTEM);
    }
    List<Problem> problems = stageAndCheck(tx, load, message, delivery);
    received.setEofErrorId(
        problems.isEmpty()
            ? null
            : parking.parkInLoad(tx, load, Parking.EOF, message, delivery, problems).id());
    advance(tx, load);
    return !problems.isEmpty();
  }

  /** Tries a load's parked EOF again, as it now stands. */
  void retry(Transaction tx, Load load, ReprocessError error, Caller by) {
    StockMessage message = MessageReader.read(parked.body(tx, error), true);
    if (message.problems().isEmpty() && !load.groupId().equals(message.groupId())) {
      message =
          message.with(
              Problem.of(
                  "This is the EOF of the load " + load.groupId() + ", and must keep that id."));
    }
    List<Problem> problems = stageAndCheck(tx, load, message, Delivery.again(error, load.origin()));
    if (problems.isEmpty() && load.received().tally().openErrors() > 0) {
      problems = List.of(waitsForErrors());
    }
    if (problems.isEmpty()) {
      parked.settle(tx, error, ReprocessError.State.FIXED, by);
      load.received().setEofErrorId(null);
    } else {
      parked.keepOpen(tx, error, error.place(), problems);
    }
    advance(tx, load);
  }

  /**
   * Moves a load on after one of its errors has been settled. If that was the last, its parked EOF
   * is tried again.
   */
  void release(Transaction tx, Load load) {
    Long parkedEof = load.received().eofErrorId();
    if (parkedEof != null && load.received().tally().openErrors() == 0) {
      retry(tx, load, parked.lock(tx, parkedEof), Caller.SYSTEM);
    } else {
      advance(tx, load);
    }
  }

  /** Stages an EOF, and makes it the end of its load unless it has problems, which are returned. */
  private List<Problem> stageAndCheck(
      Transaction tx, Load load, StockMessage message, Delivery delivery) {
    String key = eofKey(message);
    if (!StagedMessageTable.exists(tx, load, key)) {
      byte[] xml = message.body().text().getBytes(UTF_8);
      var digests = new StagedMessageTable.Digests(null, delivery.messageIdDigest());
      StagedMessageTable.insert(
          tx,
          load,
          List.of(new StagedMessageTable.Row(key, StagedMessageTable.Kind.EOF, xml, digests)));
    }
    Received received = load.received();
    received.noteActivity(clock.instant());
    if (!message.problems().isEmpty()) {
      return message.problems();
    }
    boolean promisesMessages =
        received.tally().messages() + requireNonNullElse(message.count(), 0L) > 0;
    if (!promisesMessages && message.header().shipNode() == null) {
      return List.of(
          Problem.of(
              "No message of the group "
                  + load.groupId()
                  + " has come, and its EOF names no ShipNode."));
    }
    List<Problem> problems = headers.merge(tx, load, message.header(), true);
    if (problems.isEmpty()) {
      received.noteUnknown(message.unknown());
      received.end(new Received.Eof(key, delivery.arrivedAt(), message.count()));
    }
    return problems;
  }

  /** Moves an open load on. First its EOF is parked, if that has come and errors are open. */
  void advance(Transaction tx, Load load) {
    if (!load.state().isOpen()) {
      return;
    }
    Received received = load.received();
    Received.Eof eof = received.eof();
    long openErrors = received.tally().openErrors();
    if (eof != null && openErrors > 0 && received.eofErrorId() == null) {
      XmlBody body = new XmlBody(StagedMessageTable.content(tx, load, eof.key()), UTF_8);
      Delivery delivery = Delivery.internal(eof.arrivedAt(), load.origin());
      received.setEofErrorId(
          parking
              .parkInLoad(
                  tx,
                  load,
                  Parking.EOF,
                  MessageReader.read(body, true),
                  delivery,
                  List.of(waitsForErrors()))
              .id());
    }
    lifecycle.advance(tx, load);
  }

  /** An edited EOF keeps this kind of key even if it no longer reads as an EOF. */
  private static String eofKey(StockMessage message) {
    return StagedMessageTable.eofKey(message.body());
  }

  private static Problem waitsForErrors() {
    return Problem.of(
        "The EOF waits for the other errors of its group, and is released when the last is settled.");
  }
}
