package org.tallyhouse.platform.transfer;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Lets each owner have so many places at once. Nobody waits for one. */
public final class Quota {
  private final int most;
  private final Map<String, Integer> taken = new HashMap<>();

  Quota(int most) {
    this.most = most;
  }

  synchronized Optional<Place> take(String owner) {
    if (taken.getOrDefault(owner, 0) == most) {
      return Optional.empty();
    }
    taken.merge(owner, 1, Integer::sum);
    return Optional.of(new Place(owner));
  }

  /** A place, until it is first closed. */
  public final class Place implements AutoCloseable {
    private final String owner;
    private boolean isClosed;

    private Place(String owner) {
      this.owner = owner;
    }

    @Override
    public void close() {
      synchronized (Quota.this) {
        if (!isClosed) {
          isClosed = true;
          taken.computeIfPresent(owner, (_, count) -> count == 1 ? null : count - 1);
        }
      }
    }
  }
}
