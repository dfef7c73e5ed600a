package org.tallyhouse.subscriptions.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.changes.FeedPosition;

/**
 * A receiver of stock changes, and how far it has got.
 *
 * @param secrets null for a queue
 * @param position the receiver has had all changes up to this
 * @param idSalt goes into the id of each event
 * @param resend null unless all stock is being sent again
 */
public record Subscription(
    long id,
    Terms terms,
    boolean paused,
    @Nullable Secrets secrets,
    FeedPosition position,
    long idSalt,
    @Nullable Resend resend,
    Attempts attempts) {

  /**
   * What an admin has asked for. Exactly one of the URL and the queue is given.
   *
   * @param shipNodes empty for all
   * @param batchSize the most changes in one event
   */
  public record Terms(
      String name,
      @Nullable String url,
      @Nullable String queue,
      Set<String> shipNodes,
      int batchSize) {}

  /**
   * The secret that signs a webhook, and for a while after a rotation those before it, newest
   * first.
   */
  public record Secrets(String current, List<String> former, @Nullable Instant formerUntil) {
    private static final int MAX_FORMER = 10;

    public List<String> validAt(Instant time) {
      return formerUntil != null && time.isBefore(formerUntil)
          ? Stream.concat(Stream.of(current), former.stream()).toList()
          : List.of(current);
    }

    /** All that are valid stay so, since it is not known which of them the receiver has. */
    public Secrets rotated(String secret, Instant now, Duration overlap) {
      return new Secrets(
          secret, validAt(now).stream().limit(MAX_FORMER).toList(), now.plus(overlap));
    }

    @Override
    public String toString() {
      return "Secrets";
    }
  }

  /**
   * A sending of all stock.
   *
   * @param cursor the place in the list of supplies; null at its start
   */
  public record Resend(Instant askedAt, @Nullable String cursor) {}

  /**
   * How the deliveries have gone.
   *
   * @param failures how many have failed since the last that succeeded
   * @param failure why the last one that failed did so, which is kept after a success
   */
  public record Attempts(
      @Nullable Instant deliveredAt,
      int failures,
      @Nullable Instant failedAt,
      @Nullable String failure,
      @Nullable Instant nextTryAt) {}

  /** Whether it is neither paused nor waiting after a failure. */
  public boolean isDueAt(Instant now) {
    return !paused && (attempts.nextTryAt == null || !attempts.nextTryAt.isAfter(now));
  }
}
