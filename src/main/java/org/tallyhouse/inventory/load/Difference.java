package org.tallyhouse.inventory.load;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Packer;

/**
 * What a load changes, or would change, of one supply.
 *
 * @param counted what the load says; 0 for a supply that a complete load does not list
 * @param quantity the new quantity: the count plus the adjustments made after it
 * @param stored whether the supply had a row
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
    boolean stored) {

  private static final int LISTED = 1;
  private static final int STORED = 2;
  private static final int OWN_AVAILABILITY = 4;

  /**
   * Compares what is held with what was counted.
   *
   * @param held null if there is no row
   * @param listed null if the load does not list the supply
   * @param added the sum of the adjustments made after the count
   */
  public static Difference between(
      SupplyKey key, @Nullable Supply held, @Nullable Supply listed, long added) {
    String heldAvailability = held == null ? Supply.TRACK : held.availability();
    long counted = listed == null ? 0 : listed.quantity();
    return new Difference(
        key,
        held == null ? 0 : held.quantity(),
        counted,
        counted + added,
        heldAvailability,
        listed == null ? heldAvailability : listed.availability(),
        listed != null,
        held != null);
  }

  /** The same count against another state of the supply. */
  public Difference against(@Nullable Supply nowHeld, long added) {
    return between(key, nowHeld, listed ? new Supply(key, counted, availability) : null, added);
  }

  public boolean changes() {
    return held != quantity || !heldAvailability.equals(availability);
  }

  public long change() {
    return quantity - held;
  }

  long size() {
    return Math.abs(change());
  }

  public Supply result() {
    return new Supply(key, quantity, availability);
  }

  /** The form in which differences are stored. */
  public static byte[] pack(List<Difference> differences) {
    Packer out = new Packer();
    differences.forEach(one -> one.write(out));
    return out.packed();
  }

  public static List<Difference> unpack(byte[] bytes) {
    List<Difference> differences = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      differences.add(read(in));
    }
    return differences;
  }

  private void write(Packer out) {
    boolean own = !(heldAvailability.equals(Supply.TRACK) && availability.equals(Supply.TRACK));
    out.mark((listed ? LISTED : 0) | (stored ? STORED : 0) | (own ? OWN_AVAILABILITY : 0));
    out.bytes(key.bytes()).number(held).number(counted).number(quantity - counted);
    if (own) {
      out.text(heldAvailability).text(availability);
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
        (marks & STORED) != 0);
  }
}
