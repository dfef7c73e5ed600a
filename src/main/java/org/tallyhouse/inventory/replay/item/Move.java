package org.tallyhouse.inventory.replay.item;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.store.SupplyChange;
import org.tallyhouse.inventory.stock.supply.Provisional;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.packing.Packer;

/**
 * What a count or an adjustment did to one supply, in a form that can be undone.
 *
 * @param created whether the supply did not exist before
 * @param former the supply's other values before, with a quantity of 0; null unless they changed or
 *     the supply was removed
 */
public record Move(SupplyKey key, long change, boolean created, @Nullable Supply former) {
  private static final int FORMAT = 1;
  private static final int CREATED = 1;
  private static final int HAS_FORMER = 2;

  /** The move from one state of a supply to another, where null is a supply that does not exist. */
  static Move between(SupplyKey key, @Nullable Supply before, @Nullable Supply after) {
    long change = (after == null ? 0 : after.quantity()) - (before == null ? 0 : before.quantity());
    if (before == null) {
      return new Move(key, change, true, null);
    }
    Supply former = before.withQuantity(0);
    return new Move(
        key, change, false, after != null && after.withQuantity(0).equals(former) ? null : former);
  }

  /** The effect of a load's difference, if the load came in order. */
  public static Move of(Difference difference) {
    SupplyChange change = difference.toSupplyChange();
    return between(difference.key(), change.before(), change.after());
  }

  /** The moves of an adjustment that changed no more than one supply's quantity. */
  public static List<Move> ofChange(SupplyKey key, long change) {
    return change == 0 ? List.of() : List.of(new Move(key, change, false, null));
  }

  /** The supply as it was before this move; null if it did not exist. */
  @Nullable Supply undo(@Nullable Supply after) {
    long quantity = (after == null ? 0 : after.quantity()) - change;
    if (created && quantity == 0) {
      return null;
    }
    // The supply can be missing although this move left it in place: if it was zero, it may
    // have been purged since.
    return (former != null ? former : requireNonNullElse(after, Supply.none(key)))
        .withQuantity(quantity);
  }

  public static byte[] pack(List<Move> moves) {
    Packer out = new Packer().mark(FORMAT);
    for (Move move : moves) {
      Supply former = move.former;
      out.mark((move.created ? CREATED : 0) | (former == null ? 0 : HAS_FORMER));
      out.bytes(move.key.bytes()).number(move.change);
      if (former != null) {
        out.text(former.availability()).mark(Provisional.toFlags(former.provisional()));
      }
    }
    return out.packed();
  }

  public static List<Move> unpack(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    Packer.requireFormat(in, FORMAT);
    List<Move> moves = new ArrayList<>();
    while (in.hasRemaining()) {
      int marks = in.get();
      SupplyKey key = new SupplyKey(Packer.readBytes(in));
      long change = in.getLong();
      Supply former =
          (marks & HAS_FORMER) == 0
              ? null
              : new Supply(key, 0, Packer.readText(in), Provisional.ofFlags(in.get()));
      moves.add(new Move(key, change, (marks & CREATED) != 0, former));
    }
    return moves;
  }
}
