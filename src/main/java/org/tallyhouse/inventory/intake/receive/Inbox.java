package org.tallyhouse.inventory.intake.receive;

import static java.util.Objects.requireNonNullElseGet;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Transaction;

/**
 * Where the MDBs hand in their messages. A call returns once its messages are staged or parked,
 * however long the database is away. A poison message, which itself makes the storing fail, is
 * parked with that failure, so that it cannot block its queue.
 */
@Service
public class Inbox {
  private static final Logger LOG = Logger.getLogger(Inbox.class.getName());
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);

  /** A fault of our own code, or a statement that the database rejects, must happen twice. */
  private static final int TRIES_AFTER_FAULT = 2;

  /** An SQL error that is not known may be an outage, and so is tried for about six seconds. */
  private static final int TRIES_AFTER_UNKNOWN_ERROR = 7;

  private final Database database;
  private final Workers workers;
  private final MessageIntake intake;

  @Inject
  public Inbox(Database database, Workers workers, MessageIntake intake) {
    this.database = database;
    this.workers = workers;
    this.intake = intake;
  }

  /** Takes a message of an outside sender. */
  public void receiveFromSender(StockMessage message, Envelope envelope) {
    String messageId =
        requireNonNullElseGet(envelope.messageId(), () -> UUID.randomUUID().toString());
    store(
        message,
        (tx, one) -> {
          Load.Origin origin = Delivery.jms(envelope.sentBy(tx, one.groupId()));
          intake.receive(
              tx,
              one,
              new Delivery(envelope.arrivedAt(), envelope.persistent(), messageId, origin, null));
        });
  }

  /** Takes the messages of a parcel, in one transaction if all goes well. */
  public void receiveFromFile(long loadId, List<StockMessage> messages) {
    try {
      database.run(tx -> intake.receiveFromFile(tx, loadId, messages));
    } catch (RuntimeException _) {
      // Storing them one by one waits out an outage, and tells a poison message from the good ones.
      for (StockMessage message : messages) {
        store(message, (tx, one) -> intake.receiveFromFile(tx, loadId, List.of(one)));
      }
    }
  }

  /**
   * A database that is going down can fail in any way. So a message counts as poison only if it
   * fails several times in a row while the database takes other changes. The waiting is done here,
   * because a redelivery by the broker would let later messages overtake.
   */
  private void store(StockMessage message, BiConsumer<Transaction, StockMessage> storing) {
    int strikes = 0;
    boolean logged = false;
    for (Duration pause = FIRST_PAUSE; ; pause = longer(pause)) {
      RuntimeException failure = attempt(message, storing);
      if (failure == null) {
        return;
      }
      boolean outage =
          (failure instanceof DatabaseFailure db && db.isKnownOutage()) || !database.isWritable();
      strikes = outage ? 0 : strikes + 1;
      if (strikes >= triesAfter(failure) && park(message, failure, storing)) {
        return;
      }
      if (!logged && (outage || strikes >= triesAfter(failure))) {
        LOG.warning("Stock messages wait for the database: " + failure.getMessage());
        logged = true;
      }
      workers.pause(pause);
    }
  }

  private static int triesAfter(RuntimeException failure) {
    return failure instanceof DatabaseFailure db && db.isOutage()
        ? TRIES_AFTER_UNKNOWN_ERROR
        : TRIES_AFTER_FAULT;
  }

  /**
   * Tries once to park a message. If that fails too, the database may be at fault after all, so the
   * caller goes back to the message itself.
   */
  private boolean park(
      StockMessage message,
      RuntimeException failure,
      BiConsumer<Transaction, StockMessage> storing) {
    StockMessage poison =
        message.reducedTo(Problem.of("The message could not be stored: " + failure));
    if (attempt(poison, storing) != null) {
      return false;
    }
    LOG.log(Level.WARNING, "A stock message could not be stored, and is parked", failure);
    return true;
  }

  /** Returns the failure, or null once the message is stored. */
  private @Nullable RuntimeException attempt(
      StockMessage message, BiConsumer<Transaction, StockMessage> storing) {
    try {
      database.run(tx -> storing.accept(tx, message));
      return null;
    } catch (Workers.Stopped e) {
      throw e;
    } catch (RuntimeException e) {
      return e;
    }
  }

  private static Duration longer(Duration pause) {
    return Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
  }
}
