package org.tallyhouse.platform.packing;

import java.util.stream.IntStream;

/**
 * A hash table for millions of entries, held in one array of longs. As objects they would take
 * several times the memory and keep the garbage collector busy, and each lookup would miss the
 * processor's cache several times instead of once.
 *
 * <p>The table stores no keys. An entry is known by a hash of its key, which the caller passes as
 * two longs. It is read and written by the number of its slot, which is valid until the next call
 * of {@link #findOrAdd}. Entries cannot be removed, and the table is not thread-safe.
 */
public final class PackedHashTable {
  public static final int ABSENT = -1;

  private static final long TOP_HALF = 0xFFFF_FFFF_0000_0000L;

  /** The lowest bit of a slot's last long. The entry's value lies just above it. */
  private static final long USED = 1;

  private final int longsPerSlot;

  /** Which bits of a hash's second long are kept. */
  private final long secondMask;

  /** Which bits of a slot's last long hold the value. */
  private final long valueMask;

  private long[] cells;
  private int capacity;
  private int size;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the reads of prefetch.
  private long prefetched;

  private PackedHashTable(int longsPerSlot, long secondMask, long valueMask, int expectedEntries) {
    this.longsPerSlot = longsPerSlot;
    this.secondMask = secondMask;
    this.valueMask = valueMask;
    this.capacity = expectedEntries + expectedEntries / 2 + 16;
    this.cells = new long[longsPerSlot * capacity];
  }

  /** A table whose slots of 16 bytes hold 96 bits of the hash and a value of 31 bits. */
  public static PackedHashTable narrow(int expectedEntries) {
    return new PackedHashTable(2, TOP_HALF, ~(TOP_HALF | USED), expectedEntries);
  }

  /** A table whose slots of 32 bytes hold the whole hash, a value of 63 bits and a {@link #sum}. */
  public static PackedHashTable wide(int expectedEntries) {
    return new PackedHashTable(4, -1L, ~USED, expectedEntries);
  }

  public int size() {
    return size;
  }

  public int bytes() {
    return cells.length * Long.BYTES;
  }

  /** The slot of a hash, or {@link #ABSENT}. */
  public int find(long first, long second) {
    int slot = probe(first, second);
    return isUsed(slot) ? slot : ABSENT;
  }

  /** The slot of a hash. If the hash is new, it is added with a value and a sum of 0. */
  public int findOrAdd(long first, long second) {
    if (size > capacity / 5 * 4) {
      grow();
    }
    int slot = probe(first, second);
    if (!isUsed(slot)) {
      cells[slot * longsPerSlot] = first;
      cells[slot * longsPerSlot + 1] = second & secondMask;
      cells[last(slot)] |= USED;
      size++;
    }
    return slot;
  }

  /** The slots of all entries. */
  public IntStream slots() {
    return IntStream.range(0, capacity).filter(this::isUsed);
  }

  /** The first long of an entry's hash. */
  public long first(int slot) {
    return cells[slot * longsPerSlot];
  }

  /** What is kept of the second long of an entry's hash. */
  public long second(int slot) {
    return cells[slot * longsPerSlot + 1] & secondMask;
  }

  public long value(int slot) {
    return (cells[last(slot)] & valueMask) >>> 1;
  }

  /** Sets an entry's value, which must not be negative or have more bits than the table holds. */
  public void setValue(int slot, long value) {
    if (value < 0 || value > valueMask >>> 1) {
      throw new IllegalArgumentException(value + " does not fit into a slot");
    }
    cells[last(slot)] = (cells[last(slot)] & ~valueMask) | (value << 1);
  }

  /** The sum of an entry. Only a {@link #wide} table has one. */
  public long sum(int slot) {
    return cells[slot * longsPerSlot + 2];
  }

  /** Adds to the sum of an entry in a {@link #wide} table, and returns the new sum. */
  public long addToSum(int slot, long amount) {
    cells[slot * longsPerSlot + 2] += amount;
    return sum(slot);
  }

  /**
   * Loads into the processor's cache the slots of some hashes that are about to be looked up. These
   * reads do not depend on each other, so the processor waits for many of them at once, whereas
   * each lookup would wait for its own.
   *
   * @param seconds the second long of each hash
   */
  public void prefetch(long[] seconds) {
    long sum = 0;
    for (long second : seconds) {
      int slot = home(second);
      sum += first(slot) + cells[last(slot)];
    }
    prefetched = sum;
  }

  /** The slot that holds a hash, or else the free one where it belongs. */
  private int probe(long first, long second) {
    int slot = home(second);
    while (isUsed(slot) && (first(slot) != first || second(slot) != (second & secondMask))) {
      slot = slot + 1 == capacity ? 0 : slot + 1;
    }
    return slot;
  }

  /** Scales 32 bits of the hash to the capacity, which therefore need not be a power of two. */
  private int home(long second) {
    return (int) (((second >>> 32) * capacity) >>> 32);
  }

  private boolean isUsed(int slot) {
    return (cells[last(slot)] & USED) != 0;
  }

  private int last(int slot) {
    return (slot + 1) * longsPerSlot - 1;
  }

  private void grow() {
    long[] old = cells;
    cells = new long[2 * old.length];
    capacity *= 2;
    for (int at = 0; at < old.length; at += longsPerSlot) {
      if ((old[at + longsPerSlot - 1] & USED) != 0) {
        System.arraycopy(old, at, cells, probe(old[at], old[at + 1]) * longsPerSlot, longsPerSlot);
      }
    }
  }
}
