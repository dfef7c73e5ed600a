package org.tallyhouse.platform.memory;

import static java.util.Objects.requireNonNull;

import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The current request's share of the {@link MemoryBudget}, which it keeps until it ends. */
@RequestScoped
public class RequestMemory {
  /** Up to this need a request takes no share, since the number of threads bounds those. */
  private static final long FREE_BYTES = 512 << 10;

  /** A WCF client waits one minute for its reply, and half of that is left for the work. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @Inject private MemoryBudget budget;
  private @Nullable String user;
  private @Nullable Reservation reservation;

  /** Names the user whose part of the budget the request counts against. */
  public void chargeTo(String userName) {
    user = userName;
  }

  public String user() {
    return requireNonNull(user, "The request was not authenticated");
  }

  /** As {@link Reservation#atLeast}. */
  public void reserve(long bytes) {
    if (bytes > FREE_BYTES) {
      if (reservation == null) {
        reservation = new Reservation(budget, "user " + user(), PATIENCE);
      }
      reservation.atLeast(bytes);
    }
  }

  /** Gives back all but the size of a finished reply, which a slow client may take long to read. */
  public void keepOnly(long replyBytes) {
    if (reservation != null) {
      reservation.atMost(replyBytes);
    }
  }

  @PreDestroy
  void giveBack() {
    keepOnly(0);
  }
}
