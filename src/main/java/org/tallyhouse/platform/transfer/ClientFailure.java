package org.tallyhouse.platform.transfer;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;

/** A failure to read from a client or to write to one, which is no fault of the server. */
public final class ClientFailure extends IOException {
  private static final long serialVersionUID = 1;

  private final boolean isTooSlow;

  private ClientFailure(String message, boolean isTooSlow, @Nullable IOException cause) {
    super(message, cause);
    this.isTooSlow = isTooSlow;
  }

  static ClientFailure tooSlow(@Nullable IOException cause) {
    return new ClientFailure(
        "The transfer was given up, because it ran at under %d KB/s for too long; try again."
            .formatted(Pace.LEAST_BYTES_PER_SECOND >> 10),
        true,
        cause);
  }

  static ClientFailure tooManyArriving() {
    return new ClientFailure(
        "%d earlier requests of this sender are still arriving; try again."
            .formatted(Transfers.MAX_ARRIVING_OF_SENDER),
        true,
        null);
  }

  static ClientFailure cutOff(@Nullable IOException cause) {
    return new ClientFailure(
        "The connection ended before the transfer was complete.", false, cause);
  }

  /** What to tell the client, if it is still there. */
  public Refusal refusal() {
    return new Refusal(
        isTooSlow ? Refusal.Kind.TOO_SLOW : Refusal.Kind.INVALID, requireNonNull(getMessage()));
  }
}
