package org.tallyhouse.platform.rest;

import jakarta.json.JsonException;
import jakarta.json.bind.JsonbException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.transfer.ClientFailure;
import org.tallyhouse.platform.values.Text;

/** Decides what a caller is told about a failure. */
public final class Failures {
  private static final Logger LOG = Logger.getLogger(Failures.class.getName());

  private Failures() {}

  /** Translates a failure into a refusal. Returns nothing if it is a fault of the server. */
  public static Optional<Refusal> refusalIn(Throwable failure) {
    // This is looked for first, because a library may have wrapped it in a failure of its own kind.
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ClientFailure client) {
        LOG.log(Level.FINE, "A client was too slow, or has gone", client);
        return Optional.of(client.refusal());
      }
    }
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
      if (cause instanceof IOException io) {
        LOG.warning("A request could not read or write: " + Text.plain(io.toString(), 500));
        return Optional.of(new Refusal(Refusal.Kind.BUSY, describe(io)));
      }
      if (cause instanceof Workers.Stopped
          || (cause instanceof DatabaseFailure database && database.isOutage())) {
        return Optional.of(
            new Refusal(Refusal.Kind.BUSY, "The server cannot do this now; try again."));
      }
    }
    return Optional.empty();
  }

  /**
   * Java has no class for a full disk, so that is only named where the other causes are ruled out.
   */
  private static String describe(IOException failure) {
    if (Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(Failures::isOfNetwork)) {
      return "The server could not reach a service that it depends on. Try again.";
    }
    if (failure instanceof AccessDeniedException || failure instanceof NoSuchFileException) {
      return "The server cannot open one of its files or folders; its log says which. Try again.";
    }
    return "The server could not read or write a file; its disk may be full. Try again.";
  }

  private static boolean isOfNetwork(Throwable failure) {
    return failure instanceof SocketException
        || failure instanceof SocketTimeoutException
        || failure instanceof HttpTimeoutException
        || failure instanceof UnknownHostException
        || failure instanceof SSLException;
  }

  /** Logs a fault of the server, and returns a message for the caller that reveals no details. */
  public static String report(Throwable fault) {
    LOG.log(Level.SEVERE, "A request failed: " + Text.plain(fault.toString(), 1000), fault);
    return "The request failed; the server's log says why.";
  }
}
