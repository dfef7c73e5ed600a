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

  private static final int PIECE_SUPPLIES = 10_000;
  private static final int PIECE_BYTES = 2 << 20;

  /** An item as it was staged; its key is that of its first supply, if it has one. */
  public record Item(SupplyKey key, List<Supply> supplies) {}

  /** Takes the items of a block, of which a large one comes in several pieces. */
  @FunctionalInterface
  public interface PieceConsumer {
    /** Takes an item with some of its supplies, and is told whether they are its first. */
    void accept(Item piece, boolean isFirst);
  }

  /** Unpacks stored items. */
  public static List<Item> read(byte[] bytes) {
    List<Item> items = new ArrayList<>();
    forEachPiece(
        bytes,
        (piece, isFirst) -> {
          if (isFirst) {
            items.add(piece);
          } else {
            items.getLast().supplies().addAll(piece.supplies());
          }
        });
    return items;
  }

  /** Unpacks stored items a piece at a time, since they take several times their packed size. */
  public static void forEachPiece(byte[] bytes, PieceConsumer consumer) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    while (in.hasRemaining()) {
      int start = in.position();
      byte mark = in.get();
      Item piece = new Item(new SupplyKey(Packer.readBytes(in)), new ArrayList<>(2));
      if (mark != ITEM_WITHOUT_SUPPLY) {
        piece.supplies().add(readSupply(piece.key(), in));
      }
      while (in.hasRemaining()
          && in.get(in.position()) == FURTHER_SUPPLY
          && piece.supplies().size() < PIECE_SUPPLIES
          && in.position() - start < PIECE_BYTES) {
        in.get();
        piece.supplies().add(readSupply(new SupplyKey(Packer.readBytes(in)), in));
      }
      consumer.accept(piece, mark != FURTHER_SUPPLY);
    }
  }

  private static Supply readSupply(SupplyKey key, ByteBuffer in) {
    long quantity = in.getLong();
    return new Supply(key, quantity, requireNonNullElse(Packer.readOptionalText(in), Supply.TRACK));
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
