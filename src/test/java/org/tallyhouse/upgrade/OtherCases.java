package org.tallyhouse.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.staging.soap.SoapClient.element;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.staging.soap.SoapClient;
import org.tallyhouse.testing.ApiClient;

/** The upgrade cases about staging, orders and extensions. */
final class OtherCases {
  static final List<UpgradeCase> ALL =
      List.of(
          new UpgradeCase("an open staging transaction is imported", OtherCases::staging),
          new UpgradeCase("only a stopped import loses its held load", OtherCases::heldImports),
          new UpgradeCase("orders are kept, and user exits still run", OtherCases::orders),
          new UpgradeCase("custom agents finish their jobs", OtherCases::customAgents));

  private OtherCases() {}

  /** The client checks every reply against the WSDL that it fetched from the released server. */
  private static Executable staging(StockClient client) {
    SoapClient erp = new SoapClient(client.server(), "erp");
    String imported = erp.begin();
    erp.set(imported, "Article", article("LAMP", "Lamp")).http().ok();
    erp.process(imported);
    String open = erp.begin();
    Supplier<SoapClient.Answer> batch =
        () ->
            erp.call(
                "SetArticleData",
                "TransactionGuid",
                open,
                "Rows",
                article("LAMP", "Desk lamp") + article("CHAIR", "Chair"),
                "BatchId",
                "articles-1");
    batch.get().http().ok();
    erp.set(open, "Supply", supply("STAGED", "LAMP", 3)).http().ok();
    SavedLists saved =
        new SavedLists(
            client.api(),
            "/external-systems?text=erp",
            "/catalog/Article",
            "/staging/transactions?externalSystemId="
                + client
                    .api()
                    .list("/external-systems?text=erp")
                    .getFirst()
                    .getInt("externalSystemId"),
            "/staging/transactions/" + imported + "/rows/Article");
    return () -> {
      saved.assertUnchanged();
      assertThat(batch.get().text("SavedCount")).isEqualTo("2");
      erp.set(open, "Supply", supply("STAGED", "CHAIR", 4)).http().ok();
      erp.process(open);
      assertThat(erp.results(open, "Article").all("Outcome")).containsExactly("Updated", "Created");
      assertThat(client.stock("STAGED")).isEqualTo(Map.of("LAMP", 3, "CHAIR", 4));
      assertThat(erp.status(erp.begin()).text("ProcessingStatus")).isEqualTo("Open");
    };
  }

  /** The release 083f32a leaves the load of a stopped import HELD. */
  private static Executable heldImports(StockClient client) {
    SoapClient wms = new SoapClient(client.server(), "wms");
    importThirty(client, wms, 5);
    String stopped = importThirty(client, wms, 0);
    client.api().post("/staging/transactions/" + stopped + "/abort").ok();
    String waiting = importThirty(client, wms, 0);
    SavedLists saved = new SavedLists(client.api(), "/users");
    return () -> {
      saved.assertUnchanged();
      assertThat(client.settled(loadOf(stopped)).getString("state")).isEqualTo("CANCELLED");
      assertThat(client.settled(loadOf(waiting)).getString("state")).isEqualTo("HELD");
      client.api().post("/inventory/loads/" + loadOf(waiting) + "/apply").ok();
      assertThat(wms.process(waiting).text("UpdatedCount")).isEqualTo("30");
    };
  }

  /** Commits thirty supplies of one quantity, and returns the transaction once its load rests. */
  private static String importThirty(StockClient client, SoapClient wms, int quantity) {
    String transaction = wms.begin();
    String[] rows =
        IntStream.range(0, 30)
            .mapToObj(i -> supply("STOPPED", "I" + i, quantity))
            .toArray(String[]::new);
    wms.set(transaction, "Supply", rows).http().ok();
    wms.commit(transaction).http().ok();
    client.settled(loadOf(transaction));
    return transaction;
  }

  private static String loadOf(String transaction) {
    return "STG-" + transaction + "-1";
  }

  private static String article(String number, String name) {
    return element("Article", "ArticleNo", number, "Name", name);
  }

  private static String supply(String shipNode, String itemId, int quantity) {
    return "<Supply><ShipNode>%s</ShipNode><ItemID>%s</ItemID><InventoryOrganizationCode>ACME</InventoryOrganizationCode><Quantity>%d</Quantity></Supply>"
        .formatted(shipNode, itemId, quantity);
  }

  /** The extension gift-messages adds its own rows to the example order when that is archived. */
  private static Executable orders(StockClient client) throws IOException {
    ApiClient admin = client.api();
    String archived = "/orders/WEB/100234";
    String live = "/orders/WEB/LIVE-1";
    String liveOrder =
        """
        <Order EnterpriseCode="WEB" OrderNo="LIVE-1" Status="Created"><OrderLines>
        <OrderLine PrimeLineNo="1" OrderedQty="2"><Item ItemID="MUG"/></OrderLine>
        </OrderLines></Order>\
        """;
    admin.post("/orders", Files.readString(Path.of("examples/orders/order.xml"))).ok();
    admin.post("/orders", liveOrder).ok();
    admin.put("/agents/ORDER_ARCHIVE/criteria", "{\"RetentionDays\": \"0\"}").ok();
    archiveClosedOrder(admin);
    String archivedXml = admin.get(archived).ok().text();
    String liveXml = admin.get(live).ok().text();
    SavedLists saved = new SavedLists(admin, "/orders");
    return () -> {
      saved.assertUnchanged();
      assertThat(admin.get(archived).ok().text()).isEqualTo(archivedXml);
      admin.post("/orders", liveOrder).ok();
      assertThat(admin.get(live).ok().text()).isEqualTo(liveXml);
      admin.post("/archive" + archived + "/restore").ok();
      assertThat(admin.get(archived).ok().text()).isEqualTo(archivedXml);
      archiveClosedOrder(admin);
      assertThat(admin.get("/archive" + archived + "/parts/externalData").ok().text())
          .contains("Happy birthday!");
    };
  }

  private static void archiveClosedOrder(ApiClient admin) {
    run(
        admin,
        "ORDER_ARCHIVE",
        () ->
            admin.list("/orders?status=archived").size() == 1
                && admin.json("/agents/ORDER_ARCHIVE").getString("state").equals("IDLE"));
  }

  /** The released server plans a refill, which fails for want of stock until after the upgrade. */
  private static Executable customAgents(StockClient client) {
    ApiClient admin = client.api();
    admin.post("/inventory/adjustments", adjustment("STORE", "JAM", 1, "")).ok();
    admin.post("/inventory/adjustments", adjustment("DC", "JAM", 15, "")).ok();
    admin.put("/agents/REFILL_MOVE/criteria", "{\"MaxTries\": 1}").ok();
    admin.put("/agents/REFILL_PLAN/criteria", "{\"Store\": \"STORE\", \"Warehouse\": \"DC\"}").ok();
    run(
        admin,
        "REFILL_PLAN",
        () ->
            admin.list("/agents/REFILL_PLAN/runs").stream()
                .anyMatch(run -> run.getInt("jobsDone") == 1));
    run(admin, "REFILL_MOVE", () -> !admin.list("/agents/REFILL_MOVE/failures").isEmpty());
    return () -> {
      admin.post("/inventory/adjustments", adjustment("DC", "JAM", 5, "")).ok();
      admin.post("/agents/REFILL_MOVE/failures/retry").ok();
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() -> assertThat(client.stock("STORE")).isEqualTo(Map.of("JAM", 21)));
      assertThat(client.stock("DC")).isEqualTo(Map.of("JAM", 0));
    };
  }

  private static void run(ApiClient admin, String agent, Callable<Boolean> done) {
    admin.post("/agents/" + agent + "/trigger").ok();
    await(agent).atMost(Duration.ofMinutes(1)).until(done);
  }
}
