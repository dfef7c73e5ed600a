package org.tallyhouse.subscriptions;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.subscriptions.store.Subscription;

/**
 * A subscription as users see it.
 *
 * @param url whole only for an admin, because its path or query may hold a token
 * @param secret only in the answer to the call that has made it
 * @param backlog the changes that it has yet to be sent, of which the first is from {@code
 *     backlogSince}
 * @param failures how many deliveries have failed since the last that succeeded
 */
@Exported
public record SubscriptionView(
    long id,
    String name,
    List<String> events,
    @Nullable String url,
    @Nullable String queue,
    List<String> shipNodes,
    int batchSize,
    @Nullable String secret,
    State state,
    long backlog,
    @Nullable Instant backlogSince,
    boolean resending,
    @Nullable Instant deliveredAt,
    int failures,
    @Nullable Instant failedAt,
    @Nullable String failure,
    @Nullable Instant nextTryAt) {

  /** Whether it is being delivered. */
  public enum State {
    ACTIVE,
    FAILING,
    PAUSED
  }

  static SubscriptionView of(
      Subscription stored, Caller viewer, ChangeFeed.Backlog backlog, @Nullable String secret) {
    Subscription.Terms terms = stored.terms();
    Subscription.Attempts attempts = stored.attempts();
    String url = terms.url();
    return new SubscriptionView(
        stored.id(),
        terms.name(),
        List.of(SubscriptionDetails.STOCK),
        url == null || viewer.role().has(Permission.ADMINISTER)
            ? url
            : url.replaceFirst("(//[^/?#]++).+", "$1/…"),
        terms.queue(),
        List.copyOf(terms.shipNodes()),
        terms.batchSize(),
        secret,
        stored.paused() ? State.PAUSED : attempts.failures() > 0 ? State.FAILING : State.ACTIVE,
        backlog.changes(),
        backlog.since(),
        stored.resend() != null,
        attempts.deliveredAt(),
        attempts.failures(),
        attempts.failedAt(),
        attempts.failure(),
        stored.paused() ? null : attempts.nextTryAt());
  }
}
