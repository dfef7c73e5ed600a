package org.tallyhouse.subscriptions.delivery;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.subscriptions.send.OutgoingEvent;
import org.tallyhouse.subscriptions.store.Subscription;

/**
 * The next event for a subscription, and what to store once that has been tried.
 *
 * @param event null if there was nothing to send, although the position has moved
 * @param size how many changes the event has
 * @param hasMore whether another batch is known to follow
 * @param whenTaken is given the subscription as it is stored then, locked
 */
record Batch(
    @Nullable OutgoingEvent event,
    int size,
    boolean hasMore,
    BiConsumer<Transaction, Subscription> whenTaken,
    BiConsumer<Transaction, Subscription> whenFailed) {}
