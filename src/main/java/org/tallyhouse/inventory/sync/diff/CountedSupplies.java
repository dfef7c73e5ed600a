package org.tallyhouse.inventory.sync.diff;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.packing.PackedHashTable;

/**
 * What a diff knows of each supply: the quantity that the load lists, how much the supply has
 * changed since the load's time, and some flags. The number of an entry is valid until the next
 * call of {@link #findOrAdd}.
 *
 * <p>What every lookup needs is in a {@link PackedHashTable}, with the counted quantity as an
 * entry's sum. What most lookups do not need is in a record of details, in separate pages.
 */
final class CountedSupplies {
  /** What an entry takes in the hash table, with its share of the free slots. */
  static final int ENTRY_BYTES = 48;

  /** The load lists the supply. */
  static final int LISTED = 1;

  /** The load's scope does not cover the entry, so its id must be stored as coverage. */
  static final int OUT_OF_SCOPE = 2;

  /** The entry is no supply, but an item that a load with CompleteItems lists. */
  static final int WHOLE_ITEM = 4;

  /** The supply has a row in the database. */
  static final int STORED = 8;

  /** These two say whether a detail has been set, which spares most lookups a cache miss. */
  private static final int HAS_LATER_CHANGE = 16;

  private static final int HAS_AVAILABILITY = 32;

  // An entry's value has 32 bits for the address of its details, 24 for the last message that
  // listed it, and 7 for its flags.
  private static final int ADDRESS_SHIFT = 31;
  private static final int MESSAGE_SHIFT = 7;
  private static final long MESSAGE_MASK = 0xFF_FFFFL << MESSAGE_SHIFT;

  // The offsets within a record of details.
  private static final int LATER_CHANGE = 0;
  private static final int AVAILABILITY = LATER_CHANGE + Long.BYTES;
  private static final int KEY_LENGTH = AVAILABILITY + Integer.BYTES;
  private static final int KEY = KEY_LENGTH + Character.BYTES;

  private static final int PAGE_BYTES = 1 << 18;

  private final PackedHashTable table;
  private final List<ByteBuffer> pages = new ArrayList<>();
  private final List<String> availabilityCodes = new ArrayList<>();
  private final Map<String, Integer> availabilityNumbers = new HashMap<>();

  CountedSupplies(int expectedEntries) {
    table = PackedHashTable.wide(expectedEntries);
  }

  int size() {
    return table.size();
  }

  /** The heap that the keys and other details take. */
  long detailBytes() {
    return (long) pages.size() * PAGE_BYTES;
  }

  /** The entries that have all of some flags and none of others. */
  IntStream entries(int with, int without) {
    return table.slots().filter(entry -> (table.value(entry) & (with | without)) == with);
  }

  /** Makes the coming lookups of some supplies quicker. */
  void prefetch(List<DiffInput> inputs) {
    table.prefetch(inputs.stream().mapToLong(input -> input.id().low()).toArray());
  }

  /** The number of a supply's entry, or {@link PackedHashTable#ABSENT}. */
  int find(SupplyId id) {
    return table.find(id.high(), id.low());
  }

  /** The number of a supply's entry, which is made if need be. */
  int findOrAdd(SupplyId id, SupplyKey key) {
    int sizeBefore = table.size();
    int entry = table.findOrAdd(id.high(), id.low());
    if (table.size() > sizeBefore) {
      table.setValue(entry, addDetails(key.bytes()) << ADDRESS_SHIFT);
    }
    return entry;
  }

  /** Adds a record of details for a key, and returns its address. */
  private long addDetails(byte[] key) {
    if (pages.isEmpty() || pages.getLast().remaining() < KEY + key.length) {
      pages.add(ByteBuffer.allocate(PAGE_BYTES));
    }
    ByteBuffer page = pages.getLast();
    int start = page.position();
    page.position(start + KEY_LENGTH).putChar((char) key.length).put(key);
    return (pages.size() - 1L) * PAGE_BYTES + start;
  }

  /** A view of an entry's record of details. */
  private ByteBuffer details(int entry) {
    long address = table.value(entry) >>> ADDRESS_SHIFT;
    int start = (int) (address % PAGE_BYTES);
    return pages.get((int) (address / PAGE_BYTES)).slice(start, PAGE_BYTES - start);
  }

  SupplyId id(int entry) {
    return new SupplyId(table.first(entry), table.second(entry));
  }

  SupplyKey key(int entry) {
    ByteBuffer details = details(entry);
    byte[] key = new byte[details.getChar(KEY_LENGTH)];
    details.get(KEY, key);
    return new SupplyKey(key);
  }

  /** Whether an entry exists and has a flag. */
  boolean has(int entry, int flag) {
    return entry != PackedHashTable.ABSENT && (table.value(entry) & flag) != 0;
  }

  void setFlags(int entry, int flags) {
    table.setValue(entry, table.value(entry) | flags);
  }

  /** Adds a listed supply to what has been counted of it, and returns the sum. */
  long count(int entry, Supply supply, int message) {
    // If a supply is listed twice with different availabilities, the order of the messages must
    // not decide. So the later one in the alphabet wins, which is TRACK over INFINITE.
    if (!has(entry, LISTED) || supply.availability().compareTo(availability(entry)) > 0) {
      setAvailability(entry, supply.availability());
    }
    table.setValue(entry, (table.value(entry) & ~MESSAGE_MASK) | messageBits(message) | LISTED);
    return table.addToSum(entry, supply.quantity());
  }

  boolean wasLastListedBy(int entry, int message) {
    return (table.value(entry) & MESSAGE_MASK) == messageBits(message);
  }

  private static long messageBits(int message) {
    return ((long) message << MESSAGE_SHIFT) & MESSAGE_MASK;
  }

  private void setAvailability(int entry, String code) {
    if (code.equals(Supply.TRACK) && !has(entry, HAS_AVAILABILITY)) {
      return;
    }
    if (availabilityNumbers.putIfAbsent(code, availabilityCodes.size()) == null) {
      availabilityCodes.add(code);
    }
    details(entry).putInt(AVAILABILITY, requireNonNull(availabilityNumbers.get(code)));
    setFlags(entry, HAS_AVAILABILITY);
  }

  private String availability(int entry) {
    return has(entry, HAS_AVAILABILITY)
        ? availabilityCodes.get(details(entry).getInt(AVAILABILITY))
        : Supply.TRACK;
  }

  /** What the load lists for a supply, or null. */
  @Nullable Supply listed(int entry, SupplyKey key) {
    return has(entry, LISTED) ? new Supply(key, table.sum(entry), availability(entry)) : null;
  }

  void addLaterChange(int entry, long change) {
    details(entry).putLong(LATER_CHANGE, laterChange(entry) + change);
    setFlags(entry, HAS_LATER_CHANGE);
  }

  /** By how much later counts and adjustments have changed a supply; 0 if it has no entry. */
  long laterChange(int entry) {
    return has(entry, HAS_LATER_CHANGE) ? details(entry).getLong(LATER_CHANGE) : 0;
  }
}
