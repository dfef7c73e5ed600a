package org.tallyhouse.inventory.sync;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyId;
import org.tallyhouse.inventory.SupplyKey;

/**
 * A hash table of what a load knows of each supply. It lives in a few flat arrays, since a million
 * entries as objects would take three times the room and keep the garbage collector busy.
 */
final class CountTable {
  /** What an entry takes besides its key. */
  static final int ENTRY_BYTES = 64;

  static final int LISTED = 1;
  static final int RECOUNTED = 2;
  static final int HELD = 4;

  private static final int PAGE_BITS = 18;
  private static final int NO_KEY = -1;

  private final List<ByteBuffer> keyPages = new ArrayList<>();
  private final Map<String, String> availabilityCodes = new HashMap<>();

  /** For each slot, the number of its entry plus one. */
  private int[] slots = {};

  private long[] ids = {};
  private long[] counted = {};
  private long[] added = {};
  private int[] keyAt = {};
  private int[] messages = {};
  private byte[] marks = {};
  private String[] availability = {};
  private int size;

  CountTable(int expectedEntries) {
    resize(expectedEntries + 16);
  }

  int size() {
    return size;
  }

  /** The number of a supply's entry, or -1. */
  int find(SupplyId id) {
    return slots[slot(id.high(), id.low())] - 1;
  }

  /** The number of a supply's entry, which is made if need be. A key is kept if one is given. */
  int findOrAdd(SupplyId id, @Nullable SupplyKey key) {
    if (size == marks.length) {
      resize(size + size / 2);
    }
    int slot = slot(id.high(), id.low());
    if (slots[slot] == 0) {
      ids[2 * size] = id.high();
      ids[2 * size + 1] = id.low();
      keyAt[size] = key == null ? NO_KEY : store(key.bytes());
      slots[slot] = ++size;
    }
    return slots[slot] - 1;
  }

  private int slot(long high, long low) {
    int mask = slots.length - 1;
    int slot = (int) low & mask;
    while (slots[slot] != 0
        && (ids[2 * slots[slot] - 2] != high || ids[2 * slots[slot] - 1] != low)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void resize(int entries) {
    ids = Arrays.copyOf(ids, 2 * entries);
    counted = Arrays.copyOf(counted, entries);
    added = Arrays.copyOf(added, entries);
    keyAt = Arrays.copyOf(keyAt, entries);
    messages = Arrays.copyOf(messages, entries);
    marks = Arrays.copyOf(marks, entries);
    availability = Arrays.copyOf(availability, entries);
    slots = new int[Integer.highestOneBit(entries) * 4];
    for (int entry = 0; entry < size; entry++) {
      slots[slot(ids[2 * entry], ids[2 * entry + 1])] = entry + 1;
    }
  }

  private int store(byte[] key) {
    if (keyPages.isEmpty() || keyPages.get(keyPages.size() - 1).remaining() < key.length + 2) {
      keyPages.add(ByteBuffer.allocate(1 << PAGE_BITS));
    }
    ByteBuffer page = keyPages.get(keyPages.size() - 1);
    int at = ((keyPages.size() - 1) << PAGE_BITS) + page.position();
    page.putChar((char) key.length).put(key);
    return at;
  }

  SupplyId id(int entry) {
    return new SupplyId(ids[2 * entry], ids[2 * entry + 1]);
  }

  /** The key of an entry that was made with one. */
  SupplyKey key(int entry) {
    ByteBuffer page = keyPages.get(keyAt[entry] >>> PAGE_BITS);
    int start = keyAt[entry] & ((1 << PAGE_BITS) - 1);
    byte[] key = new byte[page.getChar(start)];
    page.get(start + 2, key);
    return new SupplyKey(key);
  }

  /** Whether an entry exists and has one of some marks. */
  boolean is(int entry, int anyOfMarks) {
    return entry >= 0 && (marks[entry] & anyOfMarks) != 0;
  }

  void mark(int entry, int mark) {
    marks[entry] |= (byte) mark;
  }

  /** Adds a listed supply to what has been counted of it. */
  void count(int entry, Supply supply, int message) {
    String code = supply.availability();
    // Of two bins that disagree, the same one must win in any order of messages: TRACK over
    // INFINITE.
    if (!is(entry, LISTED) || code.compareTo(availability[entry]) > 0) {
      availability[entry] =
          code.equals(Supply.TRACK)
              ? Supply.TRACK
              : availabilityCodes.computeIfAbsent(code, same -> same);
    }
    counted[entry] += supply.quantity();
    messages[entry] = message;
    mark(entry, LISTED);
  }

  long counted(int entry) {
    return counted[entry];
  }

  /** The last message that listed an entry. */
  int message(int entry) {
    return messages[entry];
  }

  /** What the load lists for a supply, or null. */
  @Nullable Supply listed(int entry, SupplyKey key) {
    return is(entry, LISTED) ? new Supply(key, counted[entry], availability[entry]) : null;
  }

  void adjust(int entry, long change) {
    added[entry] += change;
  }

  long added(int entry) {
    return entry < 0 ? 0 : added[entry];
  }
}
