package org.tallyhouse.inventory.sync.plan;

import java.util.BitSet;

/**
 * A set of hashes in fixed memory. It can take another hash for one that was added, so use it only
 * where that costs time and no correctness.
 */
public final class HashFilter {
  private static final int MASK = (1 << 24) - 1;

  private final BitSet bits = new BitSet();

  public void add(int hash) {
    bits.set(hash & MASK);
  }

  public boolean mayContain(int hash) {
    return bits.get(hash & MASK);
  }

  public boolean isEmpty() {
    return bits.isEmpty();
  }
}
