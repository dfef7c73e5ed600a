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

/**
 * A hash table of what a load knows of each supply. An entry is four longs side by side in one
 * array: a million entries do not fit any cache, so each further place that a lookup touches would
 * cost as much again, and as objects they would keep the garbage collector busy too.
 *
 * <p>An entry's number holds until the next one is added.
 */
final class CountedSupplies {
  /** What an entry takes besides its key, free places included. */
  static final int ENTRY_BYTES = 48;

  static final int LISTED = 1;
  static final int OUT_OF_SCOPE = 2;
  static final int WHOLE_ITEM = 4;
  static final int HELD = 8;
  private static final int ADJUSTED = 16;
  private static final int OWN_AVAILABILITY = 32;
  private static final int USED = 64;

  private static final int HIGH = 0;
  private static final int LOW = 1;
  private static final int COUNTED = 2;

  /** From the top: 32 bits for where the key is, 24 for the message, and 8 for the marks. */
  private static final int REST = 3;

  private static final long MESSAGE_BITS = 0xFFFFFF00L;
  private static final int PAGE_BITS = 18;

  private final List<ByteBuffer> keyPages = new ArrayList<>();
  private final List<String> availabilityCodes = new ArrayList<>();
  private final Map<String, Integer> availabilityNumbers = new HashMap<>();
  private long[] cells;
  private int size;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the reads of fetchAhead.
  private long fetched;

  /** By entry, and made only once an entry has the mark for them: most loads need neither. */
  private long[] added = {};

  private int[] availability = {};

  CountedSupplies(int expectedEntries) {
    cells = new long[4 * (expectedEntries + expectedEntries / 2 + 16)];
  }

  private int capacity() {
    return cells.length / 4;
  }

  int size() {
    return size;
  }

  /** The entries that have all of some marks and none of others. */
  IntStream entries(int with, int without) {
    return IntStream.range(0, capacity())
        .filter(entry -> (cells[4 * entry + REST] & (USED | with | without)) == (USED | with));
  }

  /**
   * Reads the places of the next inputs. With nothing between the reads, the processor waits for
   * many of them at once, where each lookup would wait for its own.
   */
  void fetchAhead(List<DiffInput> inputs) {
    int[] places = inputs.stream().mapToInt(input -> 4 * home(input.id().low())).toArray();
    long sum = 0;
    for (int place : places) {
      sum += cells[place + HIGH] + cells[place + REST];
    }
    fetched = sum;
  }

  private int home(long low) {
    return (int) (((low >>> 32) * capacity()) >>> 32);
  }

  /** The number of a supply's entry, or -1. */
  int find(SupplyId id) {
    int entry = place(id.high(), id.low());
    return is(entry, USED) ? entry : -1;
  }

  /** The number of a supply's entry, which is made if need be. */
  int findOrAdd(SupplyId id, SupplyKey key) {
    if (size > capacity() / 5 * 4) {
      grow();
    }
    int entry = place(id.high(), id.low());
    if (!is(entry, USED)) {
      cells[4 * entry + HIGH] = id.high();
      cells[4 * entry + LOW] = id.low();
      cells[4 * entry + REST] = ((long) store(key.bytes()) << 32) | USED;
      size++;
    }
    return entry;
  }

  private int place(long high, long low) {
    int capacity = capacity();
    int entry = home(low);
    while (is(entry, USED) && (cells[4 * entry + HIGH] != high || cells[4 * entry + LOW] != low)) {
      entry = entry + 1 == capacity ? 0 : entry + 1;
    }
    return entry;
  }

  private void grow() {
    long[] oldCells = cells;
    long[] oldAdded = added;
    int[] oldAvailability = availability;
    cells = new long[2 * oldCells.length];
    added = new long[2 * oldAdded.length];
    availability = new int[2 * oldAvailability.length];
    for (int old = 0; old < oldCells.length / 4; old++) {
      if ((oldCells[4 * old + REST] & USED) != 0) {
        int entry = place(oldCells[4 * old + HIGH], oldCells[4 * old + LOW]);
        System.arraycopy(oldCells, 4 * old, cells, 4 * entry, 4);
        if (is(entry, ADJUSTED)) {
          added[entry] = oldAdded[old];
        }
        if (is(entry, OWN_AVAILABILITY)) {
          availability[entry] = oldAvailability[old];
        }
      }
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
    return new SupplyId(cells[4 * entry + HIGH], cells[4 * entry + LOW]);
  }

  SupplyKey key(int entry) {
    int at = (int) (cells[4 * entry + REST] >>> 32);
    ByteBuffer page = keyPages.get(at >>> PAGE_BITS);
    int start = at & ((1 << PAGE_BITS) - 1);
    byte[] key = new byte[page.getChar(start)];
    page.get(start + 2, key);
    return new SupplyKey(key);
  }

  /** Whether an entry exists and has one of some marks. */
  boolean is(int entry, int anyOfMarks) {
    return entry >= 0 && (cells[4 * entry + REST] & anyOfMarks) != 0;
  }

  void mark(int entry, int marks) {
    cells[4 * entry + REST] |= marks;
  }

  /** Adds a listed supply to what has been counted of it, and returns the sum. */
  long count(int entry, Supply supply, int message) {
    // Of two bins that disagree, the same one must win in any order of messages: TRACK over
    // INFINITE.
    if (!is(entry, LISTED) || supply.availability().compareTo(availability(entry)) > 0) {
      setAvailability(entry, supply.availability());
    }
    cells[4 * entry + REST] =
        (cells[4 * entry + REST] & ~MESSAGE_BITS) | messageBits(message) | LISTED;
    cells[4 * entry + COUNTED] += supply.quantity();
    return cells[4 * entry + COUNTED];
  }

  /** Whether a message is the last that listed an entry. */
  boolean isFrom(int entry, int message) {
    return (cells[4 * entry + REST] & MESSAGE_BITS) == messageBits(message);
  }

  private static long messageBits(int message) {
    return ((long) message << 8) & MESSAGE_BITS;
  }

  private void setAvailability(int entry, String code) {
    if (code.equals(Supply.TRACK) && !is(entry, OWN_AVAILABILITY)) {
      return;
    }
    if (availabilityNumbers.putIfAbsent(code, availabilityCodes.size()) == null) {
      availabilityCodes.add(code);
    }
    availability = availability.length == 0 ? new int[capacity()] : availability;
    availability[entry] = requireNonNull(availabilityNumbers.get(code));
    mark(entry, OWN_AVAILABILITY);
  }

  private String availability(int entry) {
    return is(entry, OWN_AVAILABILITY) ? availabilityCodes.get(availability[entry]) : Supply.TRACK;
  }

  /** What the load lists for a supply, or null. */
  @Nullable Supply listed(int entry, SupplyKey key) {
    return is(entry, LISTED)
        ? new Supply(key, cells[4 * entry + COUNTED], availability(entry))
        : null;
  }

  void adjust(int entry, long change) {
    added = added.length == 0 ? new long[capacity()] : added;
    added[entry] += change;
    mark(entry, ADJUSTED);
  }

  long added(int entry) {
    return is(entry, ADJUSTED) ? added[entry] : 0;
  }
}
