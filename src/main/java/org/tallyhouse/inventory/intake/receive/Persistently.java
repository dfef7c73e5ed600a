package org.tallyhouse.inventory.intake.receive;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.inventory.intake.format.StockMessage;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;

/** Stores messages through an outage, and parks one that itself makes the storing fail. */
final class Persistently {
  private static final Logger LOG = Logger.getLogger(Persistently.class.getName());
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);

  private Persistently() {}

  /** Stores a message; or if it is poison, the same with the failure as a problem. */
  static void store(Workers workers, StockMessage message, Consumer<StockMessage> storing) {
    for (boolean first = true; ; first = false) {
      try {
        throughOutage(workers, () -> storing.accept(message));
        return;
      } catch (Workers.Stopped e) {
        throw e;
      } catch (RuntimeException e) {
        if (!first) {
          LOG.log(Level.WARNING, "A stock message could not be stored, and is parked", e);
          Problem failure = Problem.of("The message could not be stored: " + e);
          throughOutage(workers, () -> storing.accept(message.stripped().with(failure)));
          return;
        }
      }
      // A database that is going down can fail in any way. Only poison fails twice.
      workers.pause(FIRST_PAUSE);
    }
  }

  /** Backs off here, because a delay in the broker would let later messages overtake. */
  private static void throughOutage(Workers workers, Runnable work) {
    Duration pause = FIRST_PAUSE;
    while (true) {
      try {
        work.run();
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
