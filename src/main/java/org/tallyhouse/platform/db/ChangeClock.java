package org.tallyhouse.platform.db;

import org.tallyhouse.platform.Micros;

/**
 * Gives out timestamps that rise in the order of their commits, for readers that page by them. A
 * plain time or sequence number would not do: a transaction that took an earlier one can commit
 * later, and a reader who has already passed that value would never see its row.
 */
public final class ChangeClock {
  private static final String LOCK =
      "UPDATE change_clock SET last_stamp = last_stamp WHERE name = ?";
  private static final String INSERT = "INSERT INTO change_clock (name, last_stamp) VALUES (?, 0)";
  private static final String READ = "SELECT last_stamp FROM change_clock WHERE name = ?";
  private static final String ADVANCE = "UPDATE change_clock SET last_stamp = ? WHERE name = ?";

  private final Transaction tx;
  private final String name;

  private ChangeClock(Transaction tx, String name) {
    this.tx = tx;
    this.name = name;
  }

  /** Locks a clock until the transaction ends. */
  public static ChangeClock lock(Transaction tx, String name) {
    if (tx.update(LOCK, name) == 0) {
      tx.update(INSERT, name);
    }
    return new ChangeClock(tx, name);
  }

  /**
   * Reserves consecutive timestamps in {@link Micros}, from now or later, and returns the first.
   */
  public long reserve(int count) {
    long first = Math.max(tx.number(READ, name) + 1, Micros.of(tx.dialect().now(tx)));
    tx.update(ADVANCE, first + count - 1, name);
    return first;
  }
}
