package org.tallyhouse.inventory.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyKey;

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
      SupplyKey key = new SupplyKey(take(in));
      if (mark != FURTHER_SUPPLY) {
        items.add(new Item(key, new ArrayList<>(2)));
      }
      if (mark != ITEM_WITHOUT_SUPPLY) {
        long quantity = in.getLong();
        byte[] availability = take(in);
        items
            .get(items.size() - 1)
            .supplies()
            .add(
                new Supply(
                    key,
                    quantity,
                    availability.length == 0 ? Supply.TRACK : new String(availability, UTF_8)));
      }
    }
    return items;
  }

  private static byte[] take(ByteBuffer in) {
    byte[] bytes = new byte[in.getChar()];
    in.get(bytes);
    return bytes;
  }

  /** Packs items as they are read. */
  public static final class Builder {
    private static final byte[] NOTHING = {};

    private ByteBuffer out = ByteBuffer.allocate(1 << 12);
    private int items;
    private int supplies;

    public void addSupply(Supply supply, boolean firstOfItem) {
      byte[] availability =
          supply.availability().equals(Supply.TRACK)
              ? NOTHING
              : supply.availability().getBytes(UTF_8);
      start(firstOfItem ? FIRST_SUPPLY : FURTHER_SUPPLY, supply.key(), 10 + availability.length);
      out.putLong(supply.quantity()).putChar((char) availability.length).put(availability);
      supplies++;
    }

    public void addItemWithoutSupply(SupplyKey key) {
      start(ITEM_WITHOUT_SUPPLY, key, 0);
    }

    private void start(byte mark, SupplyKey key, int moreBytes) {
      int needed = 3 + key.bytes().length + moreBytes;
      if (out.remaining() < needed) {
        out = ByteBuffer.allocate(2 * out.capacity() + needed).put(out.flip());
      }
      out.put(mark).putChar((char) key.bytes().length).put(key.bytes());
      items += mark == FURTHER_SUPPLY ? 0 : 1;
    }

    public int size() {
      return out.position();
    }

    public ItemBlock build() {
      return new ItemBlock(Arrays.copyOf(out.array(), out.position()), items, supplies);
    }
  }
}
