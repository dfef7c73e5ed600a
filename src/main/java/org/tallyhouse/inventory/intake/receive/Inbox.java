package org.tallyhouse.inventory.intake.receive;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.inventory.intake.message.StockMessage;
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

  private final Database database;
  private final Workers workers;
  private final MessageIntake intake;

  @Inject
  public Inbox(Database database, Workers workers, MessageIntake intake) {
    this.database = database;
    this.workers = workers;
    this.intake = intake;
  }

  /** Takes a message of an outside sender. A second delivery of it has the same message id. */
  public void receiveFromSender(
      StockMessage message, Instant arrivedAt, boolean persistent, String messageId) {
    Delivery delivery = new Delivery(arrivedAt, persistent, messageId, Delivery.JMS, null);
    store(message, (tx, one) -> intake.receive(tx, one, delivery));
  }

  /** Takes the messages of a parcel, in one transaction if all goes well. */
  public void receiveFromFile(long loadId, List<StockMessage> messages) {
    try {
      database.run(tx -> intake.receiveFromFile(tx, loadId, messages));
    } catch (RuntimeException failedTogether) {
      // Storing them one by one waits out an outage, and tells a poison message from the good ones.
      for (StockMessage message : messages) {
        store(message, (tx, one) -> intake.receiveFromFile(tx, loadId, List.of(one)));
      }
    }
  }

  /** A database that is going down can fail in any way, so only a second failure means poison. */
  private void store(StockMessage message, BiConsumer<Transaction, StockMessage> storing) {
    for (boolean first = true; ; first = false) {
      try {
        retryDuringOutage(tx -> storing.accept(tx, message));
        return;
      } catch (Workers.Stopped e) {
        throw e;
      } catch (RuntimeException e) {
        if (!first) {
          LOG.log(Level.WARNING, "A stock message could not be stored, and is parked", e);
          StockMessage poison =
              message.reducedTo(Problem.of("The message could not be stored: " + e));
          retryDuringOutage(tx -> storing.accept(tx, poison));
          return;
        }
      }
      workers.pause(FIRST_PAUSE);
    }
  }

  /**
   * The waiting is done here, because a redelivery by the broker would let later messages overtake.
   */
  private void retryDuringOutage(Consumer<Transaction> work) {
    Duration pause = FIRST_PAUSE;
    while (true) {
      try {
        database.run(work);
        return;
      } catch (DatabaseFailure e) {
        if (!e.isOutage()) {
          throw e;
        }
        if (pause.equals(FIRST_PAUSE)) {
          LOG.warning("Stock messages wait for the database: " + e.getMessage());
        }
      }
      workers.pause(pause);
      pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    }
  }
}
