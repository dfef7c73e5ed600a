package org.tallyhouse.staging.soap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.staging.soap.SoapClient.element;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.staging.soap.SoapClient.Answer;
import org.tallyhouse.testing.ServerTest;

/** Whole imports, and what the rest of the product then shows. */
class ImportIT extends ServerTest {
  private static SoapClient client;

  private final String name = unique("import");

  @BeforeEach
  void createIntegration() {
    if (client == null) {
      client = new SoapClient(server(), unique("importer"));
    }
  }

  private Answer export(String entity, Object since) {
    return client.call(
        "Get" + entity + "Data",
        "ExternalSystemGuid",
        client.systemGuid,
        "ChangedSince",
        since,
        "Take",
        10_000);
  }

  private static String supply(String node, Object item, Object quantity) {
    return element(
        "Supply",
        "ShipNode",
        node,
        "ItemID",
        item,
        "InventoryOrganizationCode",
        "ORG",
        "Quantity",
        quantity);
  }

  private static List<String> stock(String node) {
    return admin().list("/inventory/supplies?shipNode=" + node).stream()
        .map(supply -> supply.getString("itemId") + "=" + supply.get("quantity"))
        .toList();
  }

  private static List<String> count(String... supplies) {
    String transaction = client.begin();
    client.set(transaction, "Supply", supplies).http().ok();
    client.process(transaction);
    return client.results(transaction, "Supply").all("Outcome");
  }

  @Test
  void orderSentInPiecesIsOneOrderOverRestAndInTheExport() {
    String transaction = client.begin();
    client.set(
        transaction,
        "Payment",
        element(
            "Payment", "EnterpriseCode", name, "OrderNo", 1, "PaymentNo", 1, "Amount", "49,00"));
    client.set(
        transaction,
        "OrderLine",
        element(
            "OrderLine",
            "EnterpriseCode",
            name,
            "OrderNo",
            1,
            "LineNo",
            1,
            "ArticleNo",
            name,
            "Quantity",
            2),
        element(
            "OrderLine", "EnterpriseCode", name, "OrderNo", 1, "LineNo", 2, "ArticleNo", "=none"));
    client.set(
        transaction,
        "Order",
        element(
            "Order",
            "EnterpriseCode",
            name,
            "OrderNo",
            1,
            "CustomerNo",
            name,
            "ShipToAddressNo",
            name,
            "OrderDate",
            "2027-01-02T10:00:00+01:00"));
    client.set(transaction, "Customer", element("Customer", "CustomerNo", name, "Name", "A shop"));
    client.set(transaction, "Address", element("Address", "AddressNo", name, "City", "Tromsø"));
    client.set(transaction, "Article", element("Article", "ArticleNo", name, "Name", "Lamp"));

    Answer status = client.process(transaction);

    assertThat(status.all("Entity"))
        .containsExactly("Article", "Address", "Customer", "Order", "OrderLine", "Payment");
    assertThat(status.all("CreatedCount")).containsOnly("1");
    assertThat(admin().get("/orders/" + name + "/1").ok().text())
        .contains("City=\"Tromsø\"", "ItemID=\"" + name + "\"", "BillToID=\"" + name + "\"");
    String since = status.text("BegunAt");
    assertThat(export("Order", since).all("OrderDate")).contains("2027-01-02T10:00:00+01:00");
    assertThat(export("OrderLine", since).all("ArticleNo")).contains(name);
    assertThat(export("Payment", since).all("Amount")).contains("49");
    assertThat(export("Customer", since).text("ChangedBy")).isEqualTo(client.user);
    assertThat(admin().list("/catalog/address?name=&keyPrefix=" + name).toString())
        .contains("Tromsø");
    assertRestShowsTheFailedLine("/staging/transactions/" + transaction);
  }

  private void assertRestShowsTheFailedLine(String path) {
    assertThat(admin().csv(path + "/rows/OrderLine?onlyErrors=Y").lines().skip(1))
        .singleElement()
        .asString()
        .startsWith("2," + name + "/1/2,Failed,");
    assertThat(admin().list(path + "/rows/OrderLine?limit=1")).hasSize(2);
    assertThat(
            admin()
                .list(
                    "/staging/transactions?limit=1&status=processed&externalSystemId="
                        + client.systemId))
        .contains(admin().json(path));
    assertThat(admin().post(path + "/abort").status()).isEqualTo(409);
  }

  @Test
  void suppliesBecomeOnePartialLoadForEachNode() {
    String other = name + "b";
    assertThat(
            count(
                supply(name, "A", 5),
                supply(other, "A", 6),
                supply(name, "B", 7),
                supply(name, "C", 8)))
        .containsOnly("Created");

    String sameAsA =
        supply(name, "A", 1).replace("</Supply>", "<SupplyType>onhand</SupplyType></Supply>");
    assertThat(
            count(
                supply(name, "A", "5.0"), supply(name, "B", "-1.5"), supply(name, "D", 2), sameAsA))
        .containsExactly("Unchanged", "Updated", "Created", "Rejected");

    assertThat(stock(name)).containsExactly("A=5", "B=-1.5", "C=8", "D=2");
    assertThat(stock(other)).containsExactly("A=6");
    assertThat(admin().list("/inventory/loads?shipNode=" + name)).hasSize(2);
  }

  @Test
  void suppliesCountAsOfTheirSnapshotTime() {
    String transaction = beginWith("SnapshotTime", Instant.now().minusSeconds(3600));
    client.set(transaction, "Supply", supply(name, "A", 100), supply(name, "B", 100));
    count(supply(name, "A", 3));

    client.process(transaction);

    assertThat(stock(name)).containsExactly("A=3", "B=100");
    assertThat(client.results(transaction, "Supply").all("Outcome"))
        .containsExactly("Failed", "Created");
  }

  @Test
  void rowThatAnAbsoluteHasOvertakenIsNotUnchangedButOneWithALaterSaleIs() {
    count(supply(name, "A", 5), supply(name, "B", 5));
    String transaction = client.begin();
    client.set(
        transaction,
        "Supply",
        supply(name, "A", 5),
        supply(name, "B", 5),
        supply(name.toUpperCase(Locale.ROOT), "C", 1));
    admin().post("/inventory/adjustments", absolute("A", 2)).ok();
    admin().post("/inventory/adjustments", absolute("B", -1).replace("ABSOLUTE", "")).ok();

    client.process(transaction);

    Answer results = client.results(transaction, "Supply");
    assertThat(results.all("Outcome")).containsExactly("Failed", "Unchanged", "Failed");
    assertThat(results.all("Error").toString()).contains("A newer count", "letter case");
    assertThat(stock(name)).containsExactly("A=2", "B=4");
  }

  @Test
  void orderLineIsLeftAloneWhileOneOfItsDeliveriesIsRejected() {
    count(delivery("2027-03-01", 5), delivery("2027-04-01", 5));
    assertThat(
            count(
                delivery("2027-03-01", 6), delivery("2027-04-01", "5.12345"), supply(name, "A", 1)))
        .containsExactly("Failed", "Rejected", "Created");
    assertThat(stock(name)).containsExactlyInAnyOrder("A=5", "A=5", "A=1");
  }

  private String delivery(String eta, Object quantity) {
    return supply(name, "A", quantity)
        .replace(
            "</Supply>", "<ETA>" + eta + "</ETA><SupplyReference>PO-1</SupplyReference></Supply>");
  }

  private static String beginWith(String parameter, Object value) {
    return client
        .call("BeginStagingTransaction", "ExternalSystemGuid", client.systemGuid, parameter, value)
        .text("TransactionGuid");
  }

  private String absolute(String item, int quantity) {

    return StockXml.adjustment(name, item, quantity, "AdjustmentType='ABSOLUTE'")
        .replace("ACME", "ORG");
  }

  @Test
  void completeItemsZeroesTheLotsThatATransactionDoesNotList() {
    count(lot("A", "1", 5), lot("A", "2", 5), lot("B", "1", 5));
    String transaction = beginWith("CompleteItems", "true");
    client.set(transaction, "Supply", lot("A", "2", 4));
    client.process(transaction);
    assertThat(stock(name)).containsExactlyInAnyOrder("A=0", "A=4", "B=5");
  }

  @Test
  void heldLoadKeepsItsRowsPendingButNotLaterTransactions() {
    count(IntStream.range(0, 30).mapToObj(i -> supply(name, i, 1)).toArray(String[]::new));
    String held = client.begin();
    client.set(
        held,
        "Supply",
        IntStream.range(0, 30).mapToObj(i -> supply(name, i, 0)).toArray(String[]::new));
    client.commit(held);

    client.process(client.begin());

    assertThat(client.status(held).text("Reason")).contains("STG-" + held + "-1 is HELD");
    assertThat(client.results(held, "Supply").all("Outcome")).containsOnly("Pending");
    admin().post("/inventory/loads/STG-" + held + "-1/cancel").ok();
    admin().post("/agents/STAGING_IMPORT/trigger").ok();
    assertThat(client.process(held).text("FailedCount")).isEqualTo("30");
    assertThat(client.results(held, "Supply").all("Error"))
        .allMatch(error -> error.contains("CANCELLED"));
  }

  @Test
  void abortCancelsAHeldLoadAndNamesTheNodeThatWasApplied() {
    count(IntStream.range(0, 30).mapToObj(i -> supply(name, i, 1)).toArray(String[]::new));
    String stopped = client.begin();
    client.set(
        stopped,
        "Supply",
        IntStream.range(0, 30).mapToObj(i -> supply(name, i, 0)).toArray(String[]::new));
    client.set(stopped, "Supply", supply(name + "b", "A", 1));
    client.commit(stopped);
    String held = "STG-" + stopped + "-1";
    StockClient loads = new StockClient(server());
    assertThat(loads.settled(held).getString("state")).isEqualTo("HELD");
    loads.settled("STG-" + stopped + "-2");

    admin().post("/staging/transactions/" + stopped + "/abort").ok();

    assertThat(loads.settled(held).getString("state")).isEqualTo("CANCELLED");
    assertThat(admin().post("/inventory/loads/" + held + "/apply").status()).isEqualTo(409);
    assertThat(stock(name)).hasSize(30).allMatch(supply -> supply.endsWith("=1"));
    assertThat(client.status(stopped).text("Reason")).endsWith("which are applied: " + name + "b.");
  }

  @Test
  void completeItemsLeavesAnItemAloneWhileOneOfItsRowsIsRejected() {
    count(lot("A", "1", 5), lot("A", "2", 5));
    String transaction = beginWith("CompleteItems", "Y");
    client.set(
        transaction, "Supply", lot("A", "1", 4), lot("A", "2", "five"), lot("B", "1", "two"));
    client.set(transaction, "Supply", lot("B", "1", 2), lot("B", "2", 3));

    client.process(transaction);

    assertThat(client.results(transaction, "Supply").all("Outcome"))
        .containsExactly("Failed", "Rejected", "Rejected", "Created", "Created");
    assertThat(stock(name)).containsExactlyInAnyOrder("A=5", "A=5", "B=2", "B=3");
  }

  private String lot(String item, String lotNumber, Object quantity) {
    return supply(name, item, quantity)
        .replace("</Supply>", "<LotNumber>" + lotNumber + "</LotNumber></Supply>");
  }

  @Test
  void userLimitedToAShipNodeSendsAndExportsOnlyThat() {
    SoapClient store = new SoapClient(server(), unique("store"));
    count(supply(name + "b", "A", 1));
    admin().put("/users/" + store.user, "{\"shipNodes\": [\"" + name + "\"]}").ok();
    String transaction = store.begin();

    Answer receipt =
        store.set(
            transaction,
            "Supply",
            supply(name, "A", 1),
            supply(name, "B", 2),
            supply(name + "b", "A", 9));
    store.process(transaction);

    assertThat(receipt.text("Error")).contains("may not use the ship node");
    Answer first = store.call("GetSupplyData", "ExternalSystemGuid", store.systemGuid, "Take", 1);
    Answer last =
        store.call(
            "GetSupplyData",
            "ExternalSystemGuid",
            store.systemGuid,
            "Cursor",
            first.text("Cursor"));
    assertThat(List.of(first.text("ItemID"), last.text("ItemID"), last.text("HasMore")))
        .containsExactly("A", "B", "false");

    Instant beforeSale = Instant.now();
    admin().post("/inventory/adjustments", StockXml.adjustment(name, "C", 4, "")).ok();
    Answer later =
        store.call(
            "GetSupplyData", "ExternalSystemGuid", store.systemGuid, "Cursor", last.text("Cursor"));
    assertThat(List.of(later.text("ItemID"), later.text("Quantity"), later.text("HasMore")))
        .containsExactly("C", "4", "false");
    assertThat(Instant.parse(later.text("ChangedAt"))).isAfter(beforeSale);
    assertThat(export("Supply", beforeSale).all("ItemID")).containsExactly("C");
  }

  @Test
  void stockFileThatAsksHasItsItemsCheckedAgainstTheArticles() {
    String transaction = client.begin();
    client.set(transaction, "Article", element("Article", "ArticleNo", name, "Name", "Lamp"));
    client.process(transaction);
    String items =
        "<Items><Item ItemID='%s' InventoryOrganizationCode='ORG'><Supplies><Supply Quantity='1'/></Supplies></Item></Items>";
    String file =
        "<Inventory YantraMessageGroupID='%s' ShipNode='%1$s' ApplyDifferences='Y' ValidateItems='Y'>%s</Inventory>";

    admin()
        .post(
            "/inventory/loads?fileName=checked.xml",
            file.formatted(name, items.formatted(name) + items.formatted("stranger")))
        .ok();

    await().until(() -> admin().get("/inventory/loads/" + name).text().contains("WAITING"));
    assertThat(admin().list("/errors?groupId=" + name))
        .filteredOn(error -> error.getString("messageType").equals("Items"))
        .singleElement()
        .asString()
        .contains("stranger");
    admin().post("/inventory/loads/" + name + "/cancel").ok();
  }
}
