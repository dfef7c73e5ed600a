package org.tallyhouse.inventory.sync;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyId;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.platform.Packer;

/**
 * One thing known of a supply. A diff is given all facts of one kind before any of the next.
 *
 * @param supply the key and values; absent for {@link Kind#RECOUNTED}, which has only the id
 * @param message which of the load's messages listed it
 */
record Fact(Kind kind, SupplyId id, @Nullable Supply supply, int message) {
  enum Kind {
    /** The load lists it, with this quantity. */
    LISTED,
    /** A newer count covers it. */
    RECOUNTED,
    /** It was adjusted by this quantity after the load's time. */
    ADJUSTED,
    /** It is stored with this quantity. */
    HELD,
    /** It was adjusted while the stock was being read, so what was read cannot be trusted. */
    RACING
  }

  private static final Kind[] KINDS = Kind.values();

  static Fact of(Kind kind, Supply supply) {
    return new Fact(kind, supply.key().id(), supply, 0);
  }

  static Fact recounted(SupplyId id) {
    return new Fact(Kind.RECOUNTED, id, null, 0);
  }

  @SuppressWarnings("EnumOrdinal") // Read back by the same process.
  void write(Packer out) {
    out.mark(kind.ordinal()).number(id.high()).number(id.low());
    if (supply != null) {
      out.bytes(supply.key().bytes())
          .number(supply.quantity())
          .text(supply.availability())
          .number(message);
    }
  }

  static Fact read(ByteBuffer in) {
    Kind kind = KINDS[in.get()];
    SupplyId id = new SupplyId(in.getLong(), in.getLong());
    if (kind == Kind.RECOUNTED) {
      return recounted(id);
    }
    Supply supply =
        new Supply(new SupplyKey(Packer.readBytes(in)), in.getLong(), Packer.readText(in));
    return new Fact(kind, id, supply, (int) in.getLong());
  }
}
