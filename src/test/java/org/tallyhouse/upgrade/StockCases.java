package org.tallyhouse.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.items;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.function.Executable;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.changes.Mirror;

/** The upgrade cases about stock files and adjustments. */
final class StockCases {
  static final List<UpgradeCase> ALL =
      List.of(
          new UpgradeCase("an applied load and its history are kept", StockCases::appliedLoad),
          new UpgradeCase("a held load can be applied", StockCases::heldLoad),
          new UpgradeCase("sales with no lot keep the item's total", StockCases::salesWithNoLot),
          new UpgradeCase("leftovers of tills go with the next count", StockCases::leftovers),
          new UpgradeCase("the last complete file is still known", StockCases::repeatedFile),
          new UpgradeCase("an AdjustmentID is still known", StockCases::repeatedAdjustment),
          new UpgradeCase("the change feed has what was booked before", StockCases::changeFeed),
          new UpgradeCase("a partial count covers a late sale", StockCases::lateSale));

  private StockCases() {}

  private static Executable appliedLoad(StockClient client) {
    String others =
        item("TEA", 62, "UnitOfMeasure='KG' ProductClass='GOOD' LotNumber='Ä-1'")
            + item("JAM", 140, "SupplyType='INTRANSIT' ETA='2027-03-01' SupplyReference='PO-1'");
    String group = apply(client, file("APPLIED", COMPLETE, item("MUG", 10), others));
    adjust(client, adjustment("APPLIED", "MUG", -1, "ReasonCode='SALE'"));
    adjust(client, adjustment("APPLIED", "MUG", 7, "AdjustmentType='ABSOLUTE'"));
    SavedLists saved =
        new SavedLists(
            client.api(),
            "/inventory/supplies?shipNode=APPLIED",
            "/inventory/history?shipNode=APPLIED",
            "/inventory/loads?shipNode=APPLIED",
            "/inventory/loads/" + group + "/items",
            "/inventory/loads/" + group + "/differences");
    return () -> {
      saved.assertUnchanged();
      JsonObject next = client.sync(file("APPLIED", COMPLETE, item("MUG", 8), others));
      assertThat(next.getInt("differences")).isEqualTo(1);
      assertThat(client.stock("APPLIED")).isEqualTo(Map.of("MUG", 8, "TEA", 62, "JAM", 140));
    };
  }

  private static Executable changeFeed(StockClient client) {
    apply(
        client,
        file("FEED", COMPLETE, item("MUG", 10) + item("GIFT", 0, "AvailabilityType='INFINITE'")));
    adjust(client, adjustment("FEED", "MUG", -1, ""));
    adjust(client, adjustment("FEED", "GIFT", -1, ""));
    return () -> {
      adjust(client, adjustment("FEED", "MUG", -2, "OnlyIfAvailable='Y'"));
      Mirror mirror = new Mirror();
      client
          .api()
          .json("/inventory/changes?shipNode=FEED")
          .getJsonArray("items")
          .getValuesAs(JsonObject.class)
          .forEach(mirror::takeInOrder);
      assertThat(mirror.supplies().values()).containsExactlyInAnyOrder("7 TRACK", "-1 INFINITE");
    };
  }

  private static Executable heldLoad(StockClient client) {
    apply(client, file("HELD", COMPLETE, items(0, 30, 5)));
    JsonObject held = client.sync(file("HELD", COMPLETE, item("I0", 4)));
    assertThat(held.getString("state")).isEqualTo("HELD");
    String path = "/inventory/loads/" + held.getString("groupId");
    SavedLists saved =
        new SavedLists(client.api(), "/inventory/loads?shipNode=HELD", path + "/differences");
    return () -> {
      saved.assertUnchanged();
      client.api().post(path + "/apply").ok();
      assertThat(client.settled(held.getString("groupId")).getString("state")).isEqualTo("APPLIED");
      assertThat(client.stock("HELD")).containsEntry("I0", 4);
      assertThat(client.stock("HELD").values()).containsOnly(4, 0).containsOnlyOnce(4);
    };
  }

  /** The release 083f32a books these sales on a negative supply with no lot. */
  private static Executable salesWithNoLot(StockClient client) {
    String lots = item("TEA", 5, "LotNumber='A'") + item("TEA", 5, "LotNumber='B'");
    apply(client, file("LOTS", COMPLETE + takenHoursAgo(3), lots));
    adjust(client, adjustment("LOTS", "TEA", -1, "AdjustmentID='till-1'"));
    adjust(client, adjustment("LOTS", "TEA", -1, "AdjustmentID='till-2'"));
    return () -> {
      assertThat(client.stock("LOTS")).isEqualTo(Map.of("TEA", 8));
      adjust(client, adjustment("LOTS", "TEA", -1, "AdjustmentID='till-3'"));
      assertThat(client.stock("LOTS")).isEqualTo(Map.of("TEA", 7));
      apply(
          client,
          file("LOTS", PARTIAL, item("TEA", 2, "LotNumber='A'") + item("TEA", 5, "LotNumber='B'")));
      assertThat(client.stock("LOTS")).isEqualTo(Map.of("TEA", 7));
    };
  }

  /**
   * The release leaves MUG a negative row with no class, and TEA one in EACH. JAM is just oversold.
   */
  private static Executable leftovers(StockClient client) {
    String good = "ProductClass='GOOD' LotNumber=";
    String others =
        item("TEA", 20, "UnitOfMeasure='KG'") + item("JAM", 3, "ProductClass='DAMAGED'");
    String mugs = item("MUG", 5, good + "'A'") + item("MUG", 5, good + "'B'");
    apply(client, file("TILL", COMPLETE + takenHoursAgo(3), mugs, others, item("JAM", 1)));
    for (String itemId : List.of("MUG", "TEA", "JAM")) {
      adjust(client, adjustment("TILL", itemId, -2, ""));
    }
    return () -> {
      assertThat(client.stock("TILL")).isEqualTo(Map.of("MUG", 8, "TEA", 18, "JAM", 2));
      apply(
          client,
          file(
              "TILL",
              PARTIAL,
              item("MUG", 3, good + "'A'"),
              item("JAM", 4, "ProductClass='DAMAGED'")));
      assertThat(client.stock("TILL")).containsEntry("MUG", 8).containsEntry("JAM", 3);
      apply(client, file("TILL", COMPLETE, mugs, others));
      assertThat(adjust(client, adjustment("TILL", "TEA", -1, "")).getString("unitOfMeasure"))
          .isEqualTo("KG");
    };
  }

  private static Executable repeatedFile(StockClient client) {
    String file = file("AGAIN", COMPLETE, item("MUG", 100));
    apply(client, file);
    adjust(client, adjustment("AGAIN", "MUG", -10, ""));
    return () -> {
      apply(client, file("AGAIN", PARTIAL, item("TEA", 1)));
      assertThat(client.sync(file).getString("state")).isEqualTo("HELD");
      assertThat(client.stock("AGAIN")).containsEntry("MUG", 90);
    };
  }

  private static Executable repeatedAdjustment(StockClient client) {
    apply(client, file("REPEAT", COMPLETE, item("MUG", 100)));
    String sale = adjustment("REPEAT", "MUG", -10, "AdjustmentID='till-1'");
    adjust(client, sale);
    return () -> {
      assertThat(adjust(client, sale).getBoolean("repeat")).isTrue();
      String other = adjustment("REPEAT", "MUG", -11, "AdjustmentID='till-1'");
      assertThat(client.api().post("/inventory/adjustments", other).status()).isEqualTo(409);
      assertThat(client.stock("REPEAT")).isEqualTo(Map.of("MUG", 90));
    };
  }

  /** The partial count changes I0, finds I1 unchanged, and does not list I2. */
  private static Executable lateSale(StockClient client) {
    apply(client, file("LATE", COMPLETE + takenHoursAgo(3), items(0, 3, 100)));
    apply(client, file("LATE", PARTIAL + takenHoursAgo(1), item("I0", 90) + item("I1", 100)));
    String betweenTheCounts = "AdjustedAt='" + hoursAgo(2) + "'";
    return () -> {
      for (String itemId : List.of("I0", "I1", "I2")) {
        adjust(client, adjustment("LATE", itemId, -1, betweenTheCounts));
      }
      assertThat(client.stock("LATE")).isEqualTo(Map.of("I0", 90, "I1", 100, "I2", 99));
    };
  }

  /** Uploads a file that must be applied, and returns its group id. */
  private static String apply(StockClient client, String file) {
    JsonObject load = client.sync(file);
    assertThat(load.getString("state")).as("%s", load).isEqualTo("APPLIED");
    return load.getString("groupId");
  }

  /** Books one adjustment, and returns the first line of the reply. */
  private static JsonObject adjust(StockClient client, String xml) {
    JsonObject reply = client.api().post("/inventory/adjustments", xml).ok().json();
    return reply.getJsonArray("items").getJsonObject(0);
  }

  private static String takenHoursAgo(int hours) {
    return " SnapshotTime='" + hoursAgo(hours) + "'";
  }

  private static Instant hoursAgo(int hours) {
    return Instant.now().minus(Duration.ofHours(hours));
  }
}
