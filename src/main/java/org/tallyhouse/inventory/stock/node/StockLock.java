package org.tallyhouse.inventory.stock.node;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;

/**
 * The lock on a ship node's stock, held to the end of a transaction by whoever changes it. It hands
 * out the node's booking times, which only ever rise, so they also number its changes.
 */
public final class StockLock {
  private static final String LOCK = "UPDATE node_stock SET supplies = supplies WHERE node_id = ?";
  private static final String SELECT =
      """
      SELECT last_booked_at, supplies, forgotten_before, last_content FROM node_stock
      WHERE node_id = ?""";
  private static final String UPDATE =
      """
      UPDATE node_stock SET last_booked_at = ?, supplies = ?, forgotten_before = ?, last_content = ?
      WHERE node_id = ?""";

  /**
   * The node's row.
   *
   * @param supplies how many rows of supply it has
   * @param forgottenBefore the time rule knows nothing of counts before this
   * @param lastContent a hash of the last file or complete load that was applied
   */
  public record State(
      Instant lastBookedAt, long supplies, Instant forgottenBefore, long lastContent) {}

  private final Transaction tx;
  private final ShipNode node;
  private Instant lastBookedAt;
  private long supplies;
  private Instant forgottenBefore;
  private long lastContent;

  private StockLock(Transaction tx, ShipNode node, State state) {
    this.tx = tx;
    this.node = node;
    this.lastBookedAt = state.lastBookedAt();
    this.supplies = state.supplies();
    this.forgottenBefore = state.forgottenBefore();
    this.lastContent = state.lastContent();
  }

  static void create(Transaction tx, ShipNode node) {
    tx.update("INSERT INTO node_stock (node_id) VALUES (?)", node.id());
  }

  /** Takes the lock. Call {@link #save} before the transaction ends. */
  public static StockLock lock(Transaction tx, ShipNode node) {
    tx.update(LOCK, node.id());
    return new StockLock(tx, node, peek(tx, node));
  }

  /** The state as last committed: every change booked up to its time can be read. */
  public static State peek(Transaction tx, ShipNode node) {
    return tx.one(
            SELECT,
            row ->
                new State(
                    Micros.toInstant(row.getLong(1)),
                    row.getLong(2),
                    Micros.toInstant(row.getLong(3)),
                    row.getLong(4)),
            node.id())
        .orElseThrow();
  }

  public static long suppliesOfAllNodes(Transaction tx) {
    return tx.number("SELECT SUM(supplies) FROM node_stock");
  }

  public Transaction tx() {
    return tx;
  }

  public ShipNode node() {
    return node;
  }

  /** The next booking time: the given one, unless another server's clock has been there already. */
  public Instant book(Instant now) {
    Instant next = lastBookedAt.plus(1, ChronoUnit.MICROS);
    lastBookedAt = now.isAfter(next) ? now : next;
    return lastBookedAt;
  }

  public Instant lastBookedAt() {
    return lastBookedAt;
  }

  public Instant forgottenBefore() {
    return forgottenBefore;
  }

  public void forgetBefore(Instant time) {
    forgottenBefore = time.isAfter(forgottenBefore) ? time : forgottenBefore;
  }

  public void setLastContent(long hash) {
    lastContent = hash;
  }

  public void countSupplies(int added) {
    supplies += added;
  }

  public void save() {
    tx.update(UPDATE, lastBookedAt, supplies, forgottenBefore, lastContent, node.id());
  }
}
