package org.tallyhouse.agents;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.Text;

/** Wraps whatever an agent's own code threw, so that it can leave a transaction unchecked. */
public final class AgentFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private AgentFault(Throwable cause) {
    super(cause);
  }

  /** Calls an agent's code. An error such as a class missing from its jar fails only this call. */
  public static <T extends @Nullable Object> T guard(Callable<T> call) {
    try {
      return call.call();
    } catch (Workers.Stopped | Leases.Lost | Transaction.Aborted e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      throw new AgentFault(e);
    }
  }

  /** A failure and its causes in one line, for an operator. */
  public static String describe(Throwable failure) {
    StringBuilder text = new StringBuilder();
    for (Throwable cause = failure;
        cause != null && text.length() < 1000;
        cause = cause.getCause()) {
      String message = requireNonNullElse(cause.getMessage(), "");
      if (cause instanceof AgentFault || (!message.isEmpty() && text.indexOf(message) >= 0)) {
        continue;
      }
      boolean speaksForItself =
          cause instanceof Refusal || cause instanceof Overdue || cause instanceof DatabaseFailure;
      text.append(text.isEmpty() ? "" : "; caused by ")
          .append(speaksForItself ? message : cause.toString());
    }
    return Text.plain(text.toString(), 1000);
  }
}
