package org.tallyhouse.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.adjust.AdjustmentResult;
import org.tallyhouse.inventory.history.Change;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.nodes.NodeSettings;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/** A ship node of its own in a rig, with short ways to count and adjust its item A. */
public final class TestNode {
  public static final String ABSOLUTE = " AdjustmentType='ABSOLUTE'";

  @SuppressWarnings("TimeInStaticInitializer") // Any time within the last two weeks will do.
  private static final Instant NOON =
      Instant.now().minus(Duration.ofHours(6)).truncatedTo(ChronoUnit.MINUTES);

  public final InventoryRig rig;
  public final String name = InventoryRig.unique("N");

  public TestNode(InventoryRig rig) {
    this.rig = rig;
  }

  /** A time some minutes after a fixed one that is hours ago. */
  public static Instant minute(int minute) {
    return NOON.plusSeconds(60L * minute);
  }

  public static String takenAt(int minute) {
    return " SnapshotTime='" + minute(minute) + "'";
  }

  public static String madeAt(int minute) {
    return " AdjustedAt='" + minute(minute) + "'";
  }

  /** A supply of the item A. */
  public static String supply(Object quantity, String attributes) {
    return StockXml.item("A", quantity, attributes);
  }

  public LoadView upload(String attributes, String... items) {
    return rig.upload(StockXml.file(name, attributes, String.join("", items)));
  }

  /** Uploads a file that must be applied. */
  public LoadView count(String attributes, String... items) {
    LoadView load = upload(attributes, items);
    assertThat(load.state()).as(load.reason()).isEqualTo(LoadState.APPLIED);
    return load;
  }

  /** Null keeps a setting. */
  public void configure(String safetyStock, String sellable) {
    rig.nodes.change(
        Caller.SYSTEM,
        name,
        new NodeSettings.Values(null, null, null, null, null, safetyStock, sellable));
  }

  public AdjustmentResult adjust(Object quantity, String attributes) {
    return rig.adjust(StockXml.adjustment(name, "A", quantity, attributes)).getFirst();
  }

  /**
   * The supplies that are not zero, each as its telling attributes and its quantity: "GOOD/L1=5".
   */
  public List<String> stock() {
    return InventoryRig.<Supplies.Row>all(
            paging -> rig.supplies.list(Caller.SYSTEM, Supplies.Filter.of(name, null), paging))
        .stream()
        .map(Supplies.Row::supply)
        .filter(supply -> supply.quantity() != 0)
        .map(supply -> label(supply.key()) + "=" + Quantities.text(supply.quantity()))
        .sorted()
        .toList();
  }

  /** The history, newest first. A null cause matches all. */
  public List<Change> history(Change.Cause cause) {
    return InventoryRig.all(
        paging -> rig.history.list(new History.Filter(name, null, null, null, cause), paging));
  }

  public static String label(SupplyKey key) {
    return SupplyField.ALL.stream()
        .map(key::text)
        .skip(1)
        .filter(value -> !Set.of("", "ACME", "ONHAND", "EACH").contains(value))
        .collect(Collectors.joining("/", key.itemId().equals("A") ? "" : key.itemId() + ":", ""));
  }
}
