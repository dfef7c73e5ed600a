package org.tallyhouse.inventory.sync;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyId;
import org.tallyhouse.inventory.SupplyKey;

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
  void write(DataOutput out) throws IOException {
    out.writeByte(kind.ordinal());
    if (supply == null) {
      out.writeLong(id.high());
      out.writeLong(id.low());
    } else {
      supply.key().write(out);
      out.writeLong(supply.quantity());
      out.writeUTF(supply.availability());
      out.writeInt(message);
    }
  }

  static Fact read(DataInput in) throws IOException {
    Kind kind = KINDS[in.readByte()];
    if (kind == Kind.RECOUNTED) {
      return recounted(new SupplyId(in.readLong(), in.readLong()));
    }
    Supply supply = new Supply(SupplyKey.read(in), in.readLong(), in.readUTF());
    return new Fact(kind, supply.key().id(), supply, in.readInt());
  }
}
