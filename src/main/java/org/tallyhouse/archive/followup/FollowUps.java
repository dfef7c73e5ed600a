package org.tallyhouse.archive.followup;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.archive.exits.UserExits;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.service.ArchiveFailure;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;

/**
 * Schedules and does follow-ups. The transaction that does one and the one that cancels it both
 * begin by deleting its row, so only one of the two can succeed. That keeps a restore from racing
 * the deletion of live rows.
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

  /**
   * Does the part of a follow-up that needs the archive, which may be on another server.
   *
   * @return the rest, which does nothing if the follow-up has been done or cancelled by then
   */
  public Consumer<Transaction> prepare(Transactions transactions, FollowUp followUp) {
    Consumer<Transaction> rest = callArchiveOrFailLater(transactions, followUp);
    return tx -> {
      if (FollowUpTable.delete(tx, followUp.orderId(), followUp.version(), followUp.task())) {
        rest.accept(tx);
      }
    };
  }

  /** A restore takes the copy away, so a failure counts only if the follow-up is still wanted. */
  private Consumer<Transaction> callArchiveOrFailLater(
      Transactions transactions, FollowUp followUp) {
    try {
      return callArchive(transactions, followUp);
    } catch (ArchiveFailure | Refusal e) {
      return _ -> {
        throw e;
      };
    }
  }

  private Consumer<Transaction> callArchive(Transactions transactions, FollowUp followUp) {
    OrderKey key = followUp.key();
    Supplier<OrderHeader> header = () -> transactions.get(tx -> live.header(tx, key)).orElseThrow();
    return switch (followUp.task()) {
      case DELETE_ROWS -> {
        OrderHeader order = header.get();
        // The rows are a safety net, so delete them only if the archived copy can be read whole.
        archives.copyOf(transactions, order).xml();
        yield tx -> live.deleteRows(tx, List.of(order));
      }
      case SUCCESS_EXIT -> {
        List<String> records =
            archives.copyOf(transactions, header.get()).records(PartPlan.EXTERNAL_DATA);
        yield tx -> exits.succeeded(tx, key, records);
      }
      case DISCARD_COPY -> {
        // Nothing cancels a discard, and doing one twice is harmless.
        archives
            .remote()
            .ifPresent(remote -> remote.discard(key, followUp.orderId(), followUp.version()));
        yield _ -> {};
      }
    };
  }
}
