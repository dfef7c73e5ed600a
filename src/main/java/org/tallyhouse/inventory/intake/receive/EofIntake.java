package org.tallyhouse.inventory.intake.receive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.format.MessageReader;
import org.tallyhouse.inventory.intake.format.StockMessage;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.StagedMessages;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.sync.Syncs;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.ParkedMessages;
import org.tallyhouse.reprocess.ReprocessError;

/** Takes a locked load's EOF, parks and releases it, and decides when the load is whole. */
@Service
public class EofIntake {
  private final HeaderRules headers;
  private final Parking parking;
  private final ParkedMessages parked;
  private final Syncs syncs;
  private final Clock clock;

  @Inject
  public EofIntake(
      HeaderRules headers, Parking parking, ParkedMessages parked, Syncs syncs, Clock clock) {
    this.headers = headers;
    this.parking = parking;
    this.parked = parked;
    this.syncs = syncs;
    this.clock = clock;
  }

  /** Takes an EOF as it arrives. Returns whether it is bad or unwanted, and so has been parked. */
  boolean accept(Transaction tx, Load load, StockMessage message, Delivery delivery) {
    Received intake = load.received();
    if (StagedMessages.exists(tx, load, key(message))) {
      intake.add(Tally.REPEAT, clock.instant());
      return false;
    }
    Optional<Problem> closed = Parking.closed(load, delivery);
    if (closed.isPresent()) {
      parking.parkAlone(tx, message, delivery, message.with(closed.get()).problems());
      return true;
    }
    Long earlier = intake.eofErrorId();
    if (earlier != null) {
      parked.settle(tx, parked.lock(tx, earlier), ReprocessError.State.FIXED, Caller.SYSTEM);
    }
    List<Problem> problems = take(tx, load, message, delivery);
    intake.setEofErrorId(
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
    List<Problem> problems = take(tx, load, message, Delivery.again(error, load.origin()));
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

  /** After an error of a load has been settled: releases its EOF if that was the last one. */
  void release(Transaction tx, Load load) {
    Long parkedEof = load.received().eofErrorId();
    if (parkedEof != null && load.received().tally().openErrors() == 0) {
      retry(tx, load, parked.lock(tx, parkedEof), Caller.SYSTEM);
    } else {
      advance(tx, load);
    }
  }

  private List<Problem> take(Transaction tx, Load load, StockMessage message, Delivery delivery) {
    String key = key(message);
    if (!StagedMessages.exists(tx, load, key)) {
      byte[] xml = message.body().text().getBytes(UTF_8);
      var receipt = new StagedMessages.Receipt(null, delivery.messageIdDigest());
      StagedMessages.insert(
          tx, load, List.of(new StagedMessages.Row(key, StagedMessages.Kind.EOF, xml, receipt)));
    }
    Received intake = load.received();
    intake.add(Tally.NOTHING, clock.instant());
    if (!message.problems().isEmpty()) {
      return message.problems();
    }
    boolean promisesMessages =
        intake.tally().messages() + requireNonNullElse(message.count(), 0L) > 0;
    if (!promisesMessages && message.header().shipNode() == null) {
      return List.of(
          Problem.of(
              "No message of the group "
                  + load.groupId()
                  + " has come, and its EOF names no ShipNode."));
    }
    List<Problem> problems = headers.take(tx, load, message.header(), true);
    if (problems.isEmpty()) {
      intake.noteUnknown(message.unknown());
      intake.end(new Received.Eof(key, delivery.arrivedAt(), message.count()));
    }
    return problems;
  }

  /** Moves an open load to the state that its messages call for. */
  void advance(Transaction tx, Load load) {
    if (!load.state().isOpen()) {
      return;
    }
    Received intake = load.received();
    Received.Eof eof = intake.eof();
    long openErrors = intake.tally().openErrors();
    if (eof != null && openErrors > 0 && intake.eofErrorId() == null) {
      XmlBody body = new XmlBody(StagedMessages.content(tx, load, eof.key()), UTF_8);
      Delivery delivery = Delivery.internal(eof.arrivedAt(), load.origin());
      intake.setEofErrorId(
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
    if (intake.eofErrorId() != null) {
      load.moveTo(
          LoadState.WAITING,
          openErrors == 0
              ? "Its EOF is parked as error " + intake.eofErrorId() + "."
              : openErrors + " of its messages must be fixed or ignored; see its errors.");
    } else if (eof == null) {
      load.moveTo(LoadState.RECEIVING, null);
    } else if (intake.missing() > 0) {
      load.moveTo(
          LoadState.RECEIVING,
          intake.missing()
              + " of its "
              + eof.messageCount()
              + " messages have not come."
              + droppedRepeats(intake));
    } else {
      schedule(tx, load);
    }
  }

  private static String droppedRepeats(Received intake) {
    return intake.doubtfulRepeats() == 0
        ? ""
        : " %d equal message(s) with no MessageSequence were dropped as repeats; if they were meant to count, number them and send the count again."
            .formatted(intake.doubtfulRepeats());
  }

  private void schedule(Transaction tx, Load load) {
    String shipNode = load.options().shipNode();
    if (shipNode == null) {
      LoadTable.finish(
          tx, load, LoadState.FAILED, "None of its messages named a ShipNode.", clock.instant());
      return;
    }
    ShipNodeTable.find(tx, shipNode).ifPresent(load.options()::narrowTo);
    load.moveTo(LoadState.SYNCING, null);
    syncs.schedule(tx, load);
  }

  private static Problem waitsForErrors() {
    return Problem.of(
        "The EOF waits for the other errors of its group, and is released when the last is settled.");
  }

  static String key(StockMessage eof) {
    return "e" + StagedMessages.key(eof.body()).substring(1);
  }
}
