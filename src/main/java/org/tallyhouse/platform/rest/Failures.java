package org.tallyhouse.platform.rest;

import jakarta.json.JsonException;
import jakarta.json.bind.JsonbException;
import java.io.IOException;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.values.Text;

/** Decides what a caller is told about a failure. */
public final class Failures {
  private static final Logger LOG = Logger.getLogger(Failures.class.getName());

  private Failures() {}

  /** Translates a failure into a refusal. Returns nothing if it is a fault of the server. */
  public static Optional<Refusal> refusalIn(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refusal refusal) {
        return Optional.of(refusal);
      }
      if (cause instanceof JsonbException || cause instanceof JsonException) {
        return Optional.of(Refusal.invalid("The body is not the JSON that this call takes."));
      }
      if (cause instanceof DatabaseFailure database && database.isBadData()) {
        return Optional.of(
            Refusal.invalid("A value is too long or holds a character that is not text."));
      }
      if (cause instanceof IOException) {
        LOG.warning("A request could not read or write: " + Text.plain(cause.toString(), 500));
        return Optional.of(
            new Refusal(
                Refusal.Kind.BUSY,
                "The server could not read or write; its disk may be full. Try again."));
      }
      if (cause instanceof Workers.Stopped
          || (cause instanceof DatabaseFailure database && database.isOutage())) {
        return Optional.of(
            new Refusal(Refusal.Kind.BUSY, "The server cannot do this now; try again."));
      }
    }
    return Optional.empty();
  }

  /** Logs a fault of the server, and returns a message for the caller that reveals no details. */
  public static String report(Throwable fault) {
    LOG.log(Level.SEVERE, "A request failed: " + Text.plain(fault.toString(), 1000), fault);
    return "The request failed; the server's log says why.";
  }
}
