package org.tallyhouse.inventory.changes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.InventoryRig;

/** Follows a rig's change feed with nothing but a cursor. */
public final class FeedReader {
  private final InventoryRig rig;
  private final Caller reader;
  private String cursor;

  /** Begins now, and reads some nodes, or with none all of them. */
  public FeedReader(InventoryRig rig, String... shipNodes) {
    this.rig = rig;
    this.reader = new Caller("shop", Role.INTEGRATION, Set.of(shipNodes));
    this.cursor = rig.database.get(tx -> rig.cursors.encode(tx, reader, rig.feed.now(tx)));
  }

  public FeedReader from(String other) {
    cursor = other;
    return this;
  }

  public String cursor() {
    return cursor;
  }

  public List<StockChange> next(int limit) {
    FeedPage page =
        rig.database.get(
            tx -> rig.feed.read(tx, rig.cursors.decode(tx, cursor), reader.shipNodes(), limit));
    cursor = rig.database.get(tx -> rig.cursors.encode(tx, reader, page.next()));
    return page.changes();
  }

  /** All changes so far, read in pages of a size. */
  public List<StockChange> rest(int limit) {
    List<StockChange> all = new ArrayList<>();
    for (List<StockChange> page = next(limit); !page.isEmpty(); page = next(limit)) {
      assertThat(page.size()).isLessThanOrEqualTo(limit);
      all.addAll(page);
    }
    return all;
  }
}
