package org.tallyhouse.inventory.stock.store;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.db.Transaction;

/**
 * The only way to change a ship node's stock. Syncs, adjustments and purges all work through one.
 *
 * <p>A writer exists only within {@link #run} or {@link #get}. These lock the node until the
 * transaction ends, and save its {@link StockState} when the work is done. So a node's changes
 * commit one after another, while other nodes do not wait.
 *
 * <p>Each change has a booking time, under which the caller records it in the history: as a row of
 * the ledger, or in a chunk of a load's differences. A node's booking times only ever rise, so they
 * give the order in which its changes were committed. The change feed rests on that.
 */
public final class StockWriter {
  private final Transaction tx;
  private final ShipNode node;

  /**
   * The node's booking time when the lock was taken, to tell whether this writer has taken a new
   * one.
   */
  private final Instant bookedBeforeLock;

  // The node's StockState, which explains these.
  private Instant lastBookedAt;
  private long supplies;
  private Instant forgottenBefore;
  private long lastContent;
  private boolean retired;

  private StockWriter(Transaction tx, ShipNode node) {
    StockState state = NodeStockTable.lock(tx, node);
    this.tx = tx;
    this.node = node;
    this.bookedBeforeLock = state.lastBookedAt();
    this.lastBookedAt = state.lastBookedAt();
    this.supplies = state.supplies();
    this.forgottenBefore = state.forgottenBefore();
    this.lastContent = state.lastContent();
    this.retired = state.retired();
  }

  /** Locks a node's stock, and does some work on it. */
  public static void run(Transaction tx, ShipNode node, Consumer<StockWriter> work) {
    get(
        tx,
        node,
        stock -> {
          work.accept(stock);
          return true;
        });
  }

  /** Locks a node's stock, does some work on it, and returns the result. */
  public static <T> T get(Transaction tx, ShipNode node, Function<StockWriter, T> work) {
    StockWriter stock = new StockWriter(tx, node);
    T result = work.apply(stock);
    NodeStockTable.update(
        tx,
        node,
        new StockState(
            stock.lastBookedAt,
            stock.supplies,
            stock.forgottenBefore,
            stock.lastContent,
            stock.retired));
    return result;
  }

  public Transaction tx() {
    return tx;
  }

  public ShipNode node() {
    return node;
  }

  /**
   * Takes the next booking time. That is the given time, unless the node has reached it already, as
   * it can when another server's clock is ahead.
   */
  public Instant nextBookingTime(Instant now) {
    Instant next = lastBookedAt.plus(1, ChronoUnit.MICROS);
    lastBookedAt = now.isAfter(next) ? now : next;
    return lastBookedAt;
  }

  public Instant lastBookedAt() {
    return lastBookedAt;
  }

  /** Stores changes of different supplies, under the booking time that this writer took last. */
  public void write(List<SupplyChange> changes) {
    if (lastBookedAt.equals(bookedBeforeLock)) {
      throw new IllegalStateException("A change of stock needs a booking time of its own");
    }
    List<Supply> removed = new ArrayList<>();
    List<Supply> changed = new ArrayList<>();
    List<Supply> added = new ArrayList<>();
    for (SupplyChange change : changes) {
      if (change.after() == null) {
        removed.add(requireNonNull(change.before()));
      } else {
        (change.before() == null ? added : changed).add(change.after());
      }
    }
    SupplyTable.delete(this, removed);
    // A sync reads the stock without the lock, so a supply at zero may have been purged since.
    added.addAll(SupplyTable.update(this, changed));
    SupplyTable.insert(this, added);
    supplies += added.size() - removed.size();
    retired &= changes.isEmpty();
  }

  /**
   * Deletes those of some supplies that have been zero since a time. No quantity changes, so this
   * needs no booking time.
   */
  public void deleteIfZeroSince(List<SupplyTable.Row> rows, Instant time) {
    supplies -= SupplyTable.deleteIfZeroSince(this, rows, time);
  }

  public Instant forgottenBefore() {
    return forgottenBefore;
  }

  /** Notes that the counts from before a time are being purged. */
  public void forgetBefore(Instant time) {
    forgottenBefore = time.isAfter(forgottenBefore) ? time : forgottenBefore;
  }

  /** Notes the content hash of a load that is being applied, by which the guard knows it again. */
  public void setLastContent(long hash) {
    lastContent = hash;
  }

  /** Retires the node, or brings it back. Any later change of its stock brings it back too. */
  public void setRetired(boolean isRetired) {
    retired = isRetired;
  }
}
