package org.tallyhouse.inventory.intake.receive;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.message.AttributeSearch;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.intake.receive.ItemsIntake.Keyed;
import org.tallyhouse.inventory.intake.table.MendedRows;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.inventory.load.decision.LoadDecisions;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.ParkedMessages;
import org.tallyhouse.reprocess.ReprocessError;
import org.tallyhouse.reprocess.Reprocessor;

/** Reprocesses and ignores parked stock messages. */
@Service
public class StockReprocessor implements Reprocessor {
  private final ParkedMessages parked;
  private final MessageIntake intake;
  private final ItemsIntake items;
  private final EofIntake eofs;
  private final GroupIdReuse reuse;
  private final LoadDecisions decisions;
  private final Clock clock;

  @Inject
  public StockReprocessor(
      ParkedMessages parked,
      MessageIntake intake,
      ItemsIntake items,
      EofIntake eofs,
      GroupIdReuse reuse,
      LoadDecisions decisions,
      Clock clock) {
    this.parked = parked;
    this.intake = intake;
    this.items = items;
    this.eofs = eofs;
    this.reuse = reuse;
    this.decisions = decisions;
    this.clock = clock;
  }

  @Override
  public String service() {
    return LoadLifecycle.ERROR_SERVICE;
  }

  @Override
  public void reprocess(Transaction tx, ReprocessError error, Caller by) {
    boolean wasEof = error.place().messageType().equals(StockMessage.Type.EOF.label());
    XmlBody body = parked.body(tx, error);
    Parking.Reference reference = Parking.Reference.of(error).orElse(null);
    if (reference == null) {
      receiveAnew(tx, error, MessageReader.read(body, wasEof), by);
      return;
    }
    Load load = LoadTable.lock(tx, reference.loadId());
    MendedRows rows = wasEof ? null : rowsOf(load, body);
    StockMessage message = rows != null ? rows.message() : MessageReader.read(body, wasEof);
    // An operator can move a sender's message to another load by editing its group id.
    boolean moves =
        message.problems().isEmpty()
            && load.origin().source() == Load.Source.JMS
            && !load.groupId().equals(message.groupId());
    if (!wasEof) {
      reprocessItems(tx, load, reference.key(), error, message, moves, by);
    } else if (moves && load.received().tally().messages() == 0) {
      // The EOF had a wrong group id, so its load has no messages, and is cancelled.
      parked.keepOpen(
          tx,
          error,
          new ReprocessError.Place(message.type().label(), message.groupId(), null),
          List.of());
      decisions.cancel(tx, load, by);
      receiveAnew(tx, error, message, by);
    } else {
      eofs.retry(tx, load, error, by);
    }
  }

  /** The parked rows of a load that came as a table, and null for any other load. */
  private static @Nullable MendedRows rowsOf(Load load, XmlBody body) {
    String options = load.tableOptions();
    return options == null
        ? null
        : MendedRows.read(body, load.groupId(), FileOptions.read(options));
  }

  private void reprocessItems(
      Transaction tx,
      Load load,
      String key,
      ReprocessError error,
      StockMessage edited,
      boolean moves,
      Caller by) {
    List<Problem> problems = edited.problems();
    if (problems.isEmpty()
        && (edited.type() != StockMessage.Type.ITEMS
            || !(moves || load.groupId().equals(edited.groupId())))) {
      problems =
          List.of(
              Problem.of(
                  "This is an <Items> message of the load "
                      + load.groupId()
                      + ", and must stay one."));
    }
    boolean renumbered = StagedMessageTable.sequence(key) == null && edited.sequence() != null;
    if (problems.isEmpty() && renumbered && !moves) {
      problems = reuse.checkNumber(tx, load, edited).stream().toList();
    }
    if (!problems.isEmpty()) {
      parked.keepOpen(tx, error, error.place(), problems);
    } else if (moves) {
      leaveOut(tx, load, key, edited.body());
      receiveAnew(tx, error, edited, by);
    } else {
      // It keeps its key, so that a late second delivery of the original is still known as a
      // repeat.
      StagedMessageTable.delete(tx, load, key);
      Tally tally =
          items.accept(
              tx,
              load,
              List.of(renumbered ? new Keyed(edited) : new Keyed(key, edited)),
              Delivery.again(error, load.origin()));
      load.received().add(tally.plus(Tally.UNPARKED), clock.instant());
      if (!tally.equals(Tally.PARKED)) {
        parked.settle(tx, error, ReprocessError.State.FIXED, by);
      }
      eofs.release(tx, load);
    }
  }

  private void receiveAnew(Transaction tx, ReprocessError error, StockMessage message, Caller by) {
    if (!intake.receive(tx, message, Delivery.again(error, Delivery.jms(error.sentBy())))) {
      parked.settle(tx, error, ReprocessError.State.FIXED, by);
    }
  }

  @Override
  public void ignore(Transaction tx, ReprocessError error, Caller by) {
    parked.settle(tx, error, ReprocessError.State.IGNORED, by);
    Parking.Reference.of(error)
        .ifPresent(reference -> {
          Load load = LoadTable.lock(tx, reference.loadId());
          if (reference.key().equals(Parking.EOF)) {
            decisions.cancel(tx, load, by);
          } else {
            leaveOut(tx, load, reference.key(), parked.body(tx, error));
          }
        });
  }

  /**
   * Lets a load go on without a message. The items that it named are noted, so that the sync leaves
   * them alone.
   */
  private void leaveOut(Transaction tx, Load load, String key, XmlBody body) {
    StagedMessageTable.delete(tx, load, key);
    MendedRows rows = rowsOf(load, body);
    byte[] itemIds =
        String.join("\n", rows != null ? rows.itemIds() : AttributeSearch.itemIds(body))
            .getBytes(UTF_8);
    StagedMessageTable.insert(
        tx,
        load,
        List.of(new StagedMessageTable.Row(key, StagedMessageTable.Kind.IGNORED, itemIds)));
    load.received().add(Tally.IGNORED, clock.instant());
    eofs.release(tx, load);
  }
}
