package org.tallyhouse.staging.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.codec.digest.MurmurHash3;
import org.tallyhouse.platform.packing.PackedHashTable;

/**
 * Finds a number by a row's key, in 16 bytes a slot. It keeps 96 bits of each key's hash, with
 * which two of three million keys are confused less than once in 10^16 transactions.
 */
public final class KeyIndex {
  public static final int ABSENT = -1;
  private final PackedHashTable table = PackedHashTable.narrow(0);

  /** The number of a key, or {@link #ABSENT}. */
  public int get(String key) {
    long[] hash = MurmurHash3.hash128x64(key.getBytes(UTF_8));
    int slot = table.find(hash[0], hash[1]);
    return slot == PackedHashTable.ABSENT ? ABSENT : (int) table.value(slot);
  }

  /** Gives a key a number, which must not be negative. */
  public void put(String key, int number) {
    long[] hash = MurmurHash3.hash128x64(key.getBytes(UTF_8));
    table.setValue(table.findOrAdd(hash[0], hash[1]), number);
  }

  public int bytes() {
    return table.bytes();
  }
}
