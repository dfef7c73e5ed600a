package org.tallyhouse.inventory.load.difference;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.store.SupplyChange;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.packing.Packer;

/**
 * What a load changes, or would change, of one supply.
 *
 * @param counted what the load says; 0 for a supply that a complete load does not list
 * @param quantity the new quantity: the count plus the adjustments made after it
 * @param stored whether the supply had a row
 * @param note what later counts and adjustments did to the supply when they were replayed
 */
@Exported
public record Difference(
    SupplyKey key,
    long held,
    long counted,
    long quantity,
    String heldAvailability,
    String availability,
    boolean listed,
    boolean stored,
    Kind kind,
    @Nullable String note) {

  /** Why there is a difference. */
  public enum Kind {
    /** The load covers the supply. */
    COUNTED,
    /** The load came late, and replaying a later adjustment has changed this supply. */
    REPLAY,
    /**
     * Occurs only in a plan, for an item that is replayed whole. The entry says what the load
     * lists, whether that differs or not.
     */
    WHOLE_ITEM
  }

  /**
   * The first byte of the packed form, which names its version. The oldest form has no such byte,
   * and is recognized by a first byte below 0x80.
   */
  private static final int FORMAT = 0x82;

  private static final int LISTED = 1;
  private static final int STORED = 2;
  private static final int OWN_AVAILABILITY = 4;
  private static final int HAS_NOTE = 8;
  private static final int REPLAY = 16;
  private static final int WHOLE_ITEM = 32;

  /**
   * Compares what is held with what was counted.
   *
   * @param held null if there is no row
   * @param listed null if the load does not list the supply
   * @param laterChange the sum of the changes that were made after the count
   */
  public static Difference between(
      SupplyKey key, @Nullable Supply held, @Nullable Supply listed, long laterChange) {
    String heldAvailability = held == null ? Supply.TRACK : held.availability();
    long counted = listed == null ? 0 : listed.quantity();
    return new Difference(
        key,
        held == null ? 0 : held.quantity(),
        counted,
        counted + laterChange,
        heldAvailability,
        listed == null ? Supply.TRACK : listed.availability(),
        listed != null,
        held != null,
        Kind.COUNTED,
        null);
  }

  /**
   * The difference that a replay has made.
   *
   * @param held null if the supply had no row
   * @param listed null if the load does not list it
   * @param result null if the replay has removed it
   */
  public static Difference replayed(
      SupplyKey key,
      @Nullable Supply held,
      @Nullable Supply listed,
      @Nullable Supply result,
      Kind kind,
      @Nullable String note) {
    Supply before = requireNonNullElse(held, Supply.none(key));
    Supply after = requireNonNullElse(result, Supply.none(key));
    return new Difference(
        key,
        before.quantity(),
        listed == null ? 0 : listed.quantity(),
        after.quantity(),
        before.availability(),
        after.availability(),
        listed != null,
        held != null,
        kind,
        note);
  }

  /** A plan's entry of the kind {@link Kind#WHOLE_ITEM}. */
  public static Difference ofWholeItem(SupplyKey key, @Nullable Supply listed) {
    return replayed(key, null, listed, listed, Kind.WHOLE_ITEM, null);
  }

  /**
   * Whether users would see a change. A new supply that is listed with 0 shows none, although it
   * gets a row and its difference is stored.
   */
  public boolean changes() {
    return held != quantity || !heldAvailability.equals(availability);
  }

  public long change() {
    return quantity - held;
  }

  public long size() {
    return Math.abs(change());
  }

  /** The supply before and after. */
  public SupplyChange toSupplyChange() {
    return new SupplyChange(
        stored ? new Supply(key, held, heldAvailability) : null,
        new Supply(key, quantity, availability));
  }

  /** The form in which differences are stored. */
  public static byte[] pack(List<Difference> differences) {
    Packer out = new Packer().mark(FORMAT);
    differences.forEach(one -> one.write(out));
    return out.packed();
  }

  public static List<Difference> unpack(byte[] bytes) {
    List<Difference> differences = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length > 0 && bytes[0] < 0) {
      Packer.requireFormat(in, FORMAT);
    }
    while (in.hasRemaining()) {
      differences.add(read(in));
    }
    return differences;
  }

  private void write(Packer out) {
    boolean own = !(heldAvailability.equals(Supply.TRACK) && availability.equals(Supply.TRACK));
    out.mark(
        (listed ? LISTED : 0)
            | (stored ? STORED : 0)
            | (own ? OWN_AVAILABILITY : 0)
            | (note == null ? 0 : HAS_NOTE)
            | (kind == Kind.REPLAY ? REPLAY : 0)
            | (kind == Kind.WHOLE_ITEM ? WHOLE_ITEM : 0));
    out.bytes(key.bytes()).number(held).number(counted).number(quantity - counted);
    if (own) {
      out.text(heldAvailability).text(availability);
    }
    if (note != null) {
      out.text(note);
    }
  }

  private static Difference read(ByteBuffer in) {
    int marks = in.get();
    SupplyKey key = new SupplyKey(Packer.readBytes(in));
    long held = in.getLong();
    long counted = in.getLong();
    boolean own = (marks & OWN_AVAILABILITY) != 0;
    return new Difference(
        key,
        held,
        counted,
        counted + in.getLong(),
        own ? Packer.readText(in) : Supply.TRACK,
        own ? Packer.readText(in) : Supply.TRACK,
        (marks & LISTED) != 0,
        (marks & STORED) != 0,
        (marks & REPLAY) != 0
            ? Kind.REPLAY
            : (marks & WHOLE_ITEM) != 0 ? Kind.WHOLE_ITEM : Kind.COUNTED,
        (marks & HAS_NOTE) == 0 ? null : Packer.readText(in));
  }
}
