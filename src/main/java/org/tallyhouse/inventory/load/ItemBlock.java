package org.tallyhouse.inventory.load;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.packing.Packer;

/** The items of one message, packed. Each entry is a mark, a key and, for a supply, its values. */
@SuppressWarnings("ArrayRecordComponent") // Written once and then only read.
public record ItemBlock(byte[] bytes, int items, int supplies) {
  public static final ItemBlock EMPTY = new Builder().build();

  private static final byte FURTHER_SUPPLY = 0;
  private static final byte FIRST_SUPPLY = 1;
  private static final byte ITEM_WITHOUT_SUPPLY = 2;

  /** An item as it was staged; its key is that of its first supply, if it has one. */
  public record Item(SupplyKey key, List<Supply> supplies) {}

  /** Unpacks stored items. */
  public static List<Item> read(byte[] bytes) {
    List<Item> items = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    while (in.hasRemaining()) {
      byte mark = in.get();
      SupplyKey key = new SupplyKey(Packer.readBytes(in));
      if (mark != FURTHER_SUPPLY) {
        items.add(new Item(key, new ArrayList<>(2)));
      }
      if (mark != ITEM_WITHOUT_SUPPLY) {
        long quantity = in.getLong();
        String availability = requireNonNullElse(Packer.readOptionalText(in), Supply.TRACK);
        items.get(items.size() - 1).supplies().add(new Supply(key, quantity, availability));
      }
    }
    return items;
  }

  /** Packs items as they are read. */
  public static final class Builder {
    private final Packer out = new Packer();
    private int items;
    private int supplies;

    public void addSupply(Supply supply, boolean firstOfItem) {
      start(firstOfItem ? FIRST_SUPPLY : FURTHER_SUPPLY, supply.key());
      out.number(supply.quantity())
          .text(supply.availability().equals(Supply.TRACK) ? null : supply.availability());
      supplies++;
    }

    public void addItemWithoutSupply(SupplyKey key) {
      start(ITEM_WITHOUT_SUPPLY, key);
    }

    private void start(byte mark, SupplyKey key) {
      out.mark(mark).bytes(key.bytes());
      items += mark == FURTHER_SUPPLY ? 0 : 1;
    }

    public int size() {
      return out.size();
    }

    public ItemBlock build() {
      return new ItemBlock(out.packed(), items, supplies);
    }
  }
}
