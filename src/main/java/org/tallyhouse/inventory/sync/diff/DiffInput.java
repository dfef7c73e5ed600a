package org.tallyhouse.inventory.sync.diff;

import java.nio.ByteBuffer;
import org.tallyhouse.inventory.stock.supply.Provisional;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.packing.Packer;

/**
 * One record of a diff's input: something that the load or the database says about a supply.
 *
 * <p>Their order matters. A diff must get everything that the load lists first, then the changes
 * since the load's time, and then the stored supplies.
 *
 * @param message which of the load's messages listed it
 */
record DiffInput(Kind kind, SupplyId id, Supply supply, int message) {
  enum Kind {
    /** The load lists it, with this quantity. */
    LISTED,
    /** The load has CompleteItems, and lists this {@link SupplyKey#wholeItem item}. */
    LISTED_ITEM,
    /** A later adjustment or count has changed it by this quantity. */
    CHANGED,
    /** It is stored with this quantity. */
    STORED,
    /**
     * The other inputs do not show how its item stood at the load's time, so the item must be
     * replayed.
     */
    UNCERTAIN
  }

  private static final Kind[] KINDS = Kind.values();

  static DiffInput of(Kind kind, Supply supply) {
    return new DiffInput(kind, supply.key().id(), supply, 0);
  }

  static DiffInput changed(SupplyKey key, long change) {
    return of(Kind.CHANGED, Supply.none(key).withQuantity(change));
  }

  static DiffInput uncertain(String itemId) {
    return of(Kind.UNCERTAIN, Supply.none(SupplyKey.ofItem(itemId)));
  }

  @SuppressWarnings("EnumOrdinal") // Read back by the same process.
  void write(Packer out) {
    out.mark(kind.ordinal()).number(id.high()).number(id.low());
    out.bytes(supply.key().bytes()).number(supply.quantity()).text(supply.availability());
    out.mark(Provisional.toFlags(supply.provisional())).number(message);
  }

  static DiffInput read(ByteBuffer in) {
    Kind kind = KINDS[in.get()];
    SupplyId id = new SupplyId(in.getLong(), in.getLong());
    Supply supply =
        new Supply(
            new SupplyKey(Packer.readBytes(in)),
            in.getLong(),
            Packer.readText(in),
            Provisional.ofFlags(in.get()));
    return new DiffInput(kind, id, supply, (int) in.getLong());
  }
}
