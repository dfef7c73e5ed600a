package org.tallyhouse.staging.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Finds a number by a row's key, in 16 bytes a slot. It keeps 96 bits of each key's hash, with
 * which two of three million keys are confused less than once in 10^16 transactions.
 */
public final class KeyIndex {
  public static final int ABSENT = -1;
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  /** Pairs of 64 bits of the hash, and of 32 more beside the number plus one; 0 when free. */
  private long[] slots = new long[64];

  private int size;

  /** The number of a key, or {@link #ABSENT}. */
  public int get(String key) {
    long[] hash = MurmurHash3.hash128x64(key.getBytes(UTF_8));
    return (int) slots[find(slots, hash[0], hash[1]) + 1] - 1;
  }

  /** Gives a key a number, from 0. */
  public void put(String key, int number) {
    if (size >= slots.length / 8 * 3) {
      grow();
    }
    long[] hash = MurmurHash3.hash128x64(key.getBytes(UTF_8));
    int slot = find(slots, hash[0], hash[1]);
    if (slots[slot + 1] == 0) {
      size++;
    }
    slots[slot] = hash[0];
    slots[slot + 1] = (hash[1] & ~LOW_HALF) | (number + 1L);
  }

  public int bytes() {
    return slots.length * Long.BYTES;
  }

  private void grow() {
    long[] larger = new long[slots.length * 2];
    for (int slot = 0; slot < slots.length; slot += 2) {
      if (slots[slot + 1] != 0) {
        System.arraycopy(slots, slot, larger, find(larger, slots[slot], slots[slot + 1]), 2);
      }
    }
    slots = larger;
  }

  private static int find(long[] slots, long first, long second) {
    int mask = slots.length - 2;
    int slot = (int) first & mask;
    while (slots[slot + 1] != 0
        && (slots[slot] != first || ((slots[slot + 1] ^ second) & ~LOW_HALF) != 0)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }
}
