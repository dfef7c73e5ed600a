package org.tallyhouse.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.items;
import static org.tallyhouse.inventory.TestNode.madeAt;
import static org.tallyhouse.inventory.TestNode.takenAt;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ServerTest;

/** What the API and the console show of the time rule, and how an old count is applied there. */
class StockRuleIT extends ServerTest {
  private final StockClient stock = new StockClient(server());
  private final ConsoleClient console = new ConsoleClient(server().http());
  private final String node = unique("N");

  @BeforeEach
  void logIn() {
    console.logIn("admin", server().secret("admin-password"));
  }

  private JsonObject adjust(String itemId, int quantity, String attributes) {
    String xml = StockXml.adjustment(node, itemId, quantity, attributes);
    return admin()
        .post("/inventory/adjustments", xml)
        .ok()
        .json()
        .getJsonArray("items")
        .getJsonObject(0);
  }

  /** A count from before a sale of each of twelve items. It finds one more of I12. */
  private JsonObject oldCount() {
    stock.sync(StockXml.file(node, COMPLETE + takenAt(0), items(0, 13, 10)));
    IntStream.range(0, 12).forEach(i -> adjust("I" + i, -1, madeAt(60)));
    JsonObject load = stock.sync(StockXml.file(node, COMPLETE, items(0, 12, 10) + item("I12", 11)));
    assertThat(load.getString("state")).isEqualTo("HELD");
    return load;
  }

  private void assertApplied(JsonObject load, int quantity, boolean keptLag) {
    assertThat(stock.settled(load.getString("groupId")).getString("state")).isEqualTo("APPLIED");
    assertThat(stock.stock(node)).containsEntry("I0", quantity).containsEntry("I12", 11);
    assertThat(
            Duration.parse(admin().json("/inventory/nodes/" + node).getString("countLag"))
                .toHours())
        .isEqualTo(keptLag ? 5 : 0);
  }

  @Test
  void apiAppliesAnOldCountAsOfAGivenTime() {
    JsonObject load = oldCount();
    String apply = "/inventory/loads/" + load.getString("groupId") + "/apply?keepLag=Y&asOf=";
    assertThat(admin().post(apply + "yesterday").status()).isEqualTo(400);
    admin().post(apply + load.getString("fittingTime")).ok();
    assertApplied(load, 9, true);
  }

  @ParameterizedTest
  @CsvSource({"fitting, 9, false", "lag, 9, true", "assumed, 10, false"})
  void consoleOffersEachTime(String choice, int quantity, boolean keptLag) {
    JsonObject load = oldCount();
    String page = "load?id=" + load.getString("groupId");
    Map<String, String> form = console.form(page, "Apply the count");
    form.put(
        console.get(page).text().replaceFirst("(?s).*?<select [^>]*name=\"([^\"]*)\".*", "$1"),
        choice);
    assertThat(console.post(page, form).status()).isEqualTo(303);
    assertApplied(load, quantity, keptLag);
  }

  @Test
  void saleOverTwoLotsAndItsReplayAreShown() {
    String itemId = unique("TEA");
    stock.sync(
        StockXml.file(
            node,
            COMPLETE + takenAt(0),
            item(itemId, 1, "LotNumber='A'") + item(itemId, 1, "LotNumber='B'")));
    JsonObject sale = adjust(itemId, -2, "AdjustmentID='till-2'" + madeAt(2));
    assertThat(
            List.of(sale.getInt("held"), sale.getInt("new"), sale.getJsonArray("supplies").size()))
        .containsExactly(2, 0, 2);
    assertThat(console.get("stock?tab=negative&node=" + node).ok().text()).doesNotContain(itemId);

    adjust(itemId, -1, "LotNumber='A'" + madeAt(1));

    assertThat(admin().list("/inventory/history?cause=replay&shipNode=" + node))
        .singleElement()
        .satisfies(
            change -> assertThat(change.getString("note")).contains("till-2", "-2 instead of -1"));
    assertThat(console.get("item?tab=history&id=" + itemId).ok().text())
        .contains("Replayed for a late arrival", "-2 instead of -1");
    assertThat(console.get("stock?tab=negative&node=" + node).ok().text()).contains(itemId);
  }
}
