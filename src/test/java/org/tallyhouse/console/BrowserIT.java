package org.tallyhouse.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.demo.SmallBusiness;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.changes.Mirror;
import org.tallyhouse.subscriptions.WebhookReceiver;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerProcess;

/** Whole tasks in Chromium, on the packaged server with the demo's business in it. */
@Tag("packaged")
@Tag("external")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BrowserIT {
  private static ServerProcess server;
  private static Browser browser;
  private static ApiClient admin;
  private static StockClient stock;
  private static WebhookReceiver receiver;

  @BeforeAll
  static void start() throws IOException {
    server = ServerProcess.unpack("console", Map.of("osi.archive.enabled", "Y")).start();
    admin = server.installation().admin();
    stock = new StockClient(server.installation());
    browser = new Browser(server.installation().http());
    browser
        .logIn("admin", server.installation().secret("admin-password"))
        .sees("Nothing needs you now", "No stock has come yet");
    new SmallBusiness(server.installation(), admin).fill();
    receiver = new WebhookReceiver();
    receiver.answer = _ -> 503;
    admin.post(receiver.subscribe(admin, "Marketplace") + "/resend").ok();
  }

  @AfterAll
  static void stop() {
    server.close();
    if (receiver != null) {
      receiver.close();
    }
    if (browser != null) {
      browser.close();
    }
    assertThat(server.console()).doesNotContainPattern(" [WE] ");
  }

  @BeforeEach
  void logIn() {
    browser.logIn("admin", server.installation().secret("admin-password"));
  }

  /** First, while the overview is full. It leaves its pictures in target/screenshots. */
  @Test
  @Order(1)
  void everyPageFitsADesktopAndAPhone() throws IOException {
    browser.sees(
        "Held",
        "Waiting",
        "Reported",
        "1 error to fix",
        "STORE-AIRPORT has sent no count for 3 days");
    String held = admin.list("/inventory/loads?state=HELD").getFirst().getString("groupId");
    String report = admin.list("/inventory/loads?state=REPORTED").getFirst().getString("groupId");
    String error =
        admin.list("/errors").stream()
            .filter(one -> one.getString("messageType").equals("Items"))
            .findAny()
            .orElseThrow()
            .get("id")
            .toString();
    String transaction =
        admin.list("/staging/transactions").getFirst().getString("transactionGuid");
    List<String> pages =
        List.of(
            "overview",
            "loads",
            "upload",
            "load?id=" + held,
            "load?tab=items&id=" + report,
            "feeds",
            "feed?id=outlet-leipzig",
            "stock",
            "item?id=JKT-RAIN-BLACK-S",
            "item?tab=history&id=JKT-RAIN-BLACK-S",
            "adjust?ShipNode=DC-SOUTH&ItemID=JKT-RAIN-BLACK-S&InventoryOrganizationCode=SHOP&SupplyType=ONHAND",
            "nodes",
            "node?id=DC-SOUTH",
            "errors",
            "error?id=" + error,
            "integrations",
            "integration?id=1",
            "subscriptions",
            "subscription?id=1",
            "subscription",
            "transactions",
            "transaction?id=" + transaction,
            "catalog",
            "agents",
            "agent?id=ORDER_ARCHIVE",
            "agent?tab=criteria&id=ORDER_ARCHIVE",
            "rollout",
            "orders",
            "order?enterprise=SHOP&id=200103&part=orderLine",
            "users",
            "user",
            "audit",
            "logout");
    browser.complaints();
    for (String page : pages) {
      String name = "%02d-%s".formatted(pages.indexOf(page), page.replaceFirst("\\?.*", ""));
      browser.display(390, 860, "dark");
      browser.open(page).screenshot(Path.of("target/screenshots/phone", name + ".png"));
      assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
          .as(page)
          .isEqualTo(true);
      browser.display(1280, 860, "light");
      browser.open(page).screenshot(Path.of("target/screenshots", name + ".png"));
      assertThat(browser.count("[role=alert]")).as(page).isZero();
      assertThat(browser.complaints()).as(page).isEmpty();
    }
    assertThat(browser.open("/").script("return Object.keys(Chart.instances).length"))
        .isEqualTo(2L);
  }

  @Test
  void theDemoHasAFeedThatAFileWentThrough() {
    browser.open("loads?node=OUTLET-LEIPZIG").follow("bestand.csv");
    browser.sees("Applied", "Skipped rows\n2").follow("outlet-leipzig").sees("Stück");
  }

  @Test
  void aLoginLeadsToThePageThatWasAskedFor() {
    browser.open("logout").follow("Log out").sees("You are logged out");
    browser
        .open("loads?state=APPLIED&node=DC-SOUTH")
        .type("User", "admin")
        .type("Password", "not it")
        .follow("Log in")
        .sees("The user or password is wrong");
    browser
        .type("Password", server.installation().secret("admin-password"))
        .follow("Log in")
        .sees("dc-south-");
    assertThat(browser.text("table")).doesNotContain("STORE-");
    assertThat(browser.script("return document.cookie")).isEqualTo("");
  }

  @Test
  void aBadMessageIsFixedAndItsLoadFinishes() {
    browser.follow("STORE-OLDTOWN").sees("Waiting").follow("Open its errors").follow("Items ");
    assertThat(browser.text("mark")).isEqualTo("Quantity=\"1O\"");
    browser.click("Show it in the message");
    browser.field("The message").sendKeys("Quantity='ten'");
    browser
        .follow("Save and reprocess")
        .sees("still has problems", "\"ten\"", "As it came", "Version 2 by admin");
    browser.click("Show it in the message");
    browser.field("The message").sendKeys("Quantity='10'");
    browser.follow("Save and reprocess").sees("is fixed", "Applied");
    assertThat(stock.stock("STORE-OLDTOWN")).containsEntry("SOCK-WOOL-NAVY-L", 10);
  }

  @Test
  void aPageFollowsItsLoadWithoutBeingReloaded() {
    stock.send(StockXml.message("live", "LIVE", StockXml.COMPLETE, StockXml.items(0, 3, 5)));
    stock.awaitLoad("groupId=live", _ -> true);
    browser.open("load?id=live").sees("Receiving");
    stock.send(StockXml.eof("live", "MessageCount='1'"));
    browser.sees("Applied", "+5");
  }

  @Test
  void aHeldLoadIsApproved() {
    browser.follow("STORE-HARBOUR ·").sees("Held", "86 of them to zero", "not listed");
    browser.follow("Apply 86 changes").sees("Applied", "Decided by");
    assertThat(stock.stock("STORE-HARBOUR").values())
        .filteredOn(quantity -> quantity == 0)
        .hasSize(86);
  }

  @Test
  void aFileIsUploadedAndItsStockAdjusted(@TempDir Path folder) throws IOException {
    String lots = StockXml.item("TEA", 0, "") + StockXml.item("TEA", 9, "LotNumber='L1'");
    Path file =
        Files.writeString(
            folder.resolve("Zählung.xml"), StockXml.file("KIOSK", StockXml.COMPLETE, lots));
    admin.post("/inventory/adjustments", StockXml.adjustment("KIOSK", "TEA", 4, "")).ok();
    browser.open("loads").follow("Upload a file").field("File").sendKeys(file.toString());
    browser.follow("Upload").sees("Zählung.xml", "Applied");

    // A till's adjustment would go to the one lot in stock. The form's goes to the supply shown.
    browser.open("stock").type("Item id starts with", "TE").follow("Search").follow("TEA");
    browser.script(
        "[...document.querySelectorAll('tr')].filter(row => row.textContent.includes('L1')).forEach(row => row.remove())");
    browser.follow("Adjust").type("Quantity", "1,200").follow("Book").sees("1,200");
    assertThat(browser.count("[role=alert]")).isOne();
    browser
        .type("Quantity", "2")
        .follow("Book")
        .sees("went from 0 to 2")
        .follow("History")
        .sees("Adjusted by +2 by admin");
    assertThat(admin.list("/inventory/supplies?shipNode=KIOSK"))
        .extracting(supply -> supply.getInt("quantity"))
        .containsExactlyInAnyOrder(2, 9);
  }

  @Test
  void anIntegrationIsCreated() {
    browser
        .open("users")
        .follow("New user")
        .type("Name", "pim")
        .click("Integration")
        .type("Password", "pim's password")
        .follow("Save")
        .sees("pim has been saved");
    browser
        .open("integrations")
        .follow("New integration")
        .type("Name", "Product data")
        .type("Users", "pim")
        .click("Supply")
        .follow("Save");

    JsonObject system = admin.list("/external-systems?text=product").getFirst();
    browser.sees(
        system.getString("externalSystemGuid"),
        server.installation().http() + "services/StagingTablesService?wsdl");
    assertThat(system.getJsonArray("imports").toString())
        .contains("Article")
        .doesNotContain("Supply");
    assertThat(system.getJsonArray("users").getString(0)).isEqualTo("pim");
  }

  @Test
  void aSubscriptionIsCreatedTestedPausedAndSentAllStock() throws IOException {
    browser.open("overview").sees("Subscription Marketplace", "The receiver answered 503");
    try (WebhookReceiver shop = new WebhookReceiver()) {
      browser
          .open("integrations")
          .follow("Subscriptions")
          .follow("New subscription")
          .type("Name", "Web shop")
          .type("URL", shop.url())
          .type("Ship nodes", "DC-SOUTH")
          .follow("Save");
      String secret = browser.text("[role=status]").replaceFirst(".* ", "");
      browser.follow("Send a test event").sees("was not taken", "401");
      shop.secret = secret;
      browser
          .follow("Send a test event")
          .sees("The test event was taken")
          .follow("Pause")
          .sees("Paused");
      assertThat(browser.text("main")).doesNotContain(secret);

      browser
          .click("Send all stock again")
          .follow("Send every supply")
          .sees("has yet to get all stock")
          .follow("Resume");

      Mirror expected = Mirror.of(admin.list("/inventory/supplies?shipNode=DC-SOUTH"));
      await()
          .untilAsserted(() -> assertThat(shop.mirror.supplies()).isEqualTo(expected.supplies()));
      browser.click("Remove…").follow("Remove the subscription").sees("has been removed");
    }
  }

  @Test
  void anOldNodeFormKeepsNewerSettingsAndAnItemShowsWhatIsAvailable() {
    admin.post("/inventory/adjustments", StockXml.adjustment("POP-UP", "FLAG", 9, "")).ok();
    browser.open("node?id=POP-UP").type("Safety stock", "2").follow("Save");
    assertThat(browser.open("item?id=FLAG").text("[aria-label=Availability] strong"))
        .isEqualTo("7");

    browser.open("node?id=POP-UP");
    admin.put("/inventory/nodes/POP-UP", "{\"sellable\": false}").ok();
    browser.type("Safety stock", "3").follow("Save");
    assertThat(browser.open("item?id=FLAG").text("[aria-label=Availability] strong"))
        .isEqualTo("0");

    admin.post("/inventory/adjustments", StockXml.adjustment("POP-UP", "FLAG", -9, "")).ok();
    browser.open("node?id=POP-UP").click("Retire…").follow("Retire the ship node").sees("Retired");
    browser.open("nodes").follow("Retired").sees("POP-UP");
  }

  @Test
  void anAgentIsPausedAndItsCriteriaChanged() {
    browser.open("agents").follow("REPROCESS_ERROR_PURGE").follow("Pause").sees("Paused");
    assertThat(admin.json("/agents/REPROCESS_ERROR_PURGE").getString("state")).isEqualTo("PAUSED");

    browser
        .follow("Criteria")
        .type("RetentionDays", "soon")
        .follow("Save")
        .sees("RetentionDays \"soon\"");
    browser
        .type("RetentionDays", "90")
        .follow("Save")
        .sees("1 value saved")
        .follow("Resume")
        .sees("resumed");
    assertThat(admin.json("/agents/REPROCESS_ERROR_PURGE/criteria").getString("RetentionDays"))
        .isEqualTo("90");
  }

  @Test
  void anArchivedOrderIsOpenedAndRestored() {
    browser
        .open("orders")
        .type("Order number", "200105")
        .follow("Search")
        .follow("200105")
        .sees("Archived", "Beispielstraße 6");
    String lines =
        browser
            .follow("orderLine")
            .click("Stored in 1 batch")
            .sees("1 to 3")
            .text("[aria-label=Records]");

    browser.follow("Restore").sees("The order is live again", "Live").follow("orderLine");
    assertThat(browser.text("[aria-label=Records]")).contains("PrimeLineNo 3").isEqualTo(lines);
  }

  @Test
  void aViewerIsRefused() {
    admin
        .post(
            "/users",
            "{\"name\": \"night\", \"password\": \"night shift\", \"role\": \"operator\"}")
        .ok();
    browser
        .logIn("night", "night shift")
        .open("agent?id=STAGING_PURGE&tab=criteria")
        .sees("Criteria");

    // The page still has its buttons, so it is the server that says no.
    admin.put("/users/night", "{\"role\": \"viewer\"}").ok();
    assertThat(browser.follow("Pause").text("body")).contains("The role viewer may not do this");
    assertThat(admin.json("/agents/STAGING_PURGE").getString("state")).isNotEqualTo("PAUSED");

    assertThat(
            browser
                .open("agent?id=STAGING_PURGE&tab=criteria")
                .sees("Criteria")
                .count("[type=submit]"))
        .isZero();
    browser.open("users").sees("The role viewer may not do this");
  }
}
