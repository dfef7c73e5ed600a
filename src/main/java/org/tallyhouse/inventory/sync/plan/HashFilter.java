package org.tallyhouse.inventory.sync.plan;

import java.util.BitSet;

/**
 * A set of hashes in at most 2 MB, like a Bloom filter. It can answer yes for a hash that was never
 * added, so use it only where a wrong yes costs time and does not change the result.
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
