package org.tallyhouse.archive.followup;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.archive.exits.UserExits;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.service.ArchivedCopy;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/**
 * Schedules and does follow-ups. Doing one and cancelling one both begin by deleting its row, so
 * only one of the two can succeed. That keeps a restore from racing the deletion of live rows.
 */
@Service
public class FollowUps {
  private final LiveOrders live;
  private final Archives archives;
  private final UserExits exits;
  private final RolloutVersion rollout;

  @Inject
  public FollowUps(LiveOrders live, Archives archives, UserExits exits, RolloutVersion rollout) {
    this.live = live;
    this.archives = archives;
    this.exits = exits;
    this.rollout = rollout;
  }

  public void add(Transaction tx, List<FollowUp> followUps) {
    FollowUpTable.insert(tx, followUps, rollout.number());
  }

  /** Schedules the deletion of this version's copy on another server, at most once. */
  public FollowUp addDiscard(Transaction tx, OrderHeader order, Instant now) {
    FollowUp discard = FollowUp.of(FollowUp.Task.DISCARD_COPY, order, now);
    FollowUpTable.delete(tx, order.id(), order.version(), discard.task());
    add(tx, List.of(discard));
    return discard;
  }

  /** Cancels the follow-ups of an archival. If one is being done now, this waits for it. */
  public void cancel(Transaction tx, OrderHeader order) {
    FollowUpTable.delete(tx, order.id(), order.version(), FollowUp.Task.DELETE_ROWS);
    FollowUpTable.delete(tx, order.id(), order.version(), FollowUp.Task.SUCCESS_EXIT);
  }

  /** Does a follow-up, unless it has been done or cancelled. */
  public void execute(Transaction tx, FollowUp followUp) {
    if (!FollowUpTable.delete(tx, followUp.orderId(), followUp.version(), followUp.task())) {
      return;
    }
    OrderKey key = followUp.key();
    switch (followUp.task()) {
      case DELETE_ROWS -> {
        OrderHeader order = live.header(tx, key).orElseThrow();
        // The rows are a safety net, so delete them only if the archived copy can be read whole.
        archives.copyOf(tx, order).xml();
        live.deleteRows(tx, List.of(order));
      }
      case SUCCESS_EXIT -> {
        ArchivedCopy copy = archives.copyOf(tx, live.header(tx, key).orElseThrow());
        exits.succeeded(tx, key, copy.records(PartPlan.EXTERNAL_DATA));
      }
      case DISCARD_COPY ->
          archives
              .remote()
              .ifPresent(remote -> remote.discard(tx, key, followUp.orderId(), followUp.version()));
    }
  }
}
