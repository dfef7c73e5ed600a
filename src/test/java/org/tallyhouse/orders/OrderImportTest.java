package org.tallyhouse.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.tallyhouse.orders.rows.OrderEntity.LINE;
import static org.tallyhouse.orders.rows.OrderEntity.ORDER;
import static org.tallyhouse.orders.rows.OrderEntity.PAYMENT;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.orders.rows.OrderExport;
import org.tallyhouse.orders.rows.OrderRow;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.StoredRow;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class OrderImportTest {
  private final OrderFixture orders = new OrderFixture(TestDatabase.shared());
  private final OrderExport export = new OrderExport(orders.database, orders.clock);

  @Test
  void rowsMakeTheSameDocumentAsAPost() {
    orders.upsert(
        ORDER,
        orders.row("1", "", "CustomerNo", "C1", "OrderDate", "1.3.2026", "ShipToAddressNo", "A1"));
    orders.upsert(
        LINE, orders.row("1", "10", "ArticleNo", "X", "Quantity", "2.50"), orders.row("1", "9"));
    orders.upsert(PAYMENT, orders.row("1", "P1", "Amount", "5"));

    assertThat(OrderFixture.withoutOwnAudits(orders.liveXml("1")))
        .isEqualTo(
            """
            <Order EnterpriseCode="%s" OrderNo="1" BillToID="C1" OrderDate="2026-03-01">\
            <PersonInfoShipTo AddressID="A1"/><OrderLines><OrderLine PrimeLineNo="10" OrderedQty="2.5">\
            <Item ItemID="X"/></OrderLine><OrderLine PrimeLineNo="9"/></OrderLines><PaymentMethods>\
            <PaymentMethod PaymentNo="P1" MaxChargeLimit="5"/></PaymentMethods></Order>\
            """
                .formatted(orders.enterprise));
    assertThat(orders.header("1"))
        .extracting(OrderHeader::version, OrderHeader::customerNo, OrderHeader::externalSystem)
        .containsExactly(3L, "C1", "ERP");
  }

  @Test
  void omittedFieldsStayAndEmptyOnesAreCleared() {
    orders.post(
        "1",
        "",
        "<OrderLines><OrderLine PrimeLineNo='1' OrderedQty='2.00' ShipNode='N' Gift='Y'><Item ItemID='X'/></OrderLine></OrderLines>");

    assertThat(orders.upsert(LINE, orders.row("1", "1", "Quantity", "2")))
        .containsExactly("UNCHANGED");
    assertThat(orders.header("1").version()).isEqualTo(1);
    assertThat(orders.upsert(LINE, orders.row("1", "1", "Quantity", "3", "ArticleNo", "")))
        .containsExactly("UPDATED");

    assertThat(orders.liveXml("1"))
        .contains("<OrderLine PrimeLineNo=\"1\" OrderedQty=\"3\" ShipNode=\"N\" Gift=\"Y\"/>")
        .contains("<Attribute Name=\"Quantity\" OldValue=\"2\" NewValue=\"3\"/>");
  }

  @Test
  void aLargeOrderIsChangedRowByRow() {
    orders.upsert(ORDER, orders.row("1", ""));
    orders.upsert(
        LINE,
        IntStream.range(0, 1000).mapToObj(i -> orders.row("1", "" + i)).toArray(OrderRow[]::new));

    assertThat(
            orders.upsert(
                LINE,
                orders.row("1", "7"),
                orders.row("1", "8", "Quantity", "1"),
                orders.row("1", "new")))
        .containsExactly("UNCHANGED", "UPDATED", "CREATED");
    assertThat(orders.liveXml("1"))
        .contains("<OrderLine PrimeLineNo=\"999\"/><OrderLine PrimeLineNo=\"new\"/></OrderLines>");
  }

  @Test
  void anOrderCannotGrowPastItsLimit() {
    String note = "<Note Text='" + "\"".repeat(60_000) + "'/>";

    assertThatThrownBy(() -> orders.post("1", "", note.repeat(100)))
        .hasMessageContaining("larger than 32 MB");
  }

  @Test
  void aRowIsRefusedAlone() {
    orders.upsert(ORDER, orders.row("live", ""), orders.row("old", ""));
    OrderHeader old = orders.header("old");
    orders.database.run(tx -> orders.live.markArchived(tx, List.of(old)));

    assertThat(
            orders.upsert(
                LINE, orders.row("none", "1"), orders.row("old", "1"), orders.row("live", "1")))
        .containsExactly(
            "The order %s/none does not exist.".formatted(orders.enterprise),
            "The order %s/old is archived. Restore it before changing it."
                .formatted(orders.enterprise),
            "CREATED");
  }

  @Test
  void aReaderWhoPagesBesideWritersEndsWithEveryLastValue() {
    Instant since = orders.clock.instant();
    orders.upsert(
        ORDER,
        IntStream.range(0, 250).mapToObj(i -> orders.row("" + i, "")).toArray(OrderRow[]::new));
    Map<String, String> written = new ConcurrentHashMap<>();
    CompletableFuture<Void> writers =
        CompletableFuture.allOf(
            IntStream.range(0, 3)
                .mapToObj(writer -> CompletableFuture.runAsync(() -> write(writer, written)))
                .toArray(CompletableFuture<?>[]::new));

    Map<String, String> read = new HashMap<>();
    ExportPage page = null;
    boolean done;
    do {
      done = writers.isDone();
      page = export.changes(LINE, since, page == null ? null : page.cursor(), 3, _ -> {});
      page.rows().stream()
          .map(StoredRow::row)
          .filter(row -> row.text("EnterpriseCode").equals(orders.enterprise))
          .forEach(row ->
              read.put(row.text("OrderNo") + "/" + row.text("LineNo"), row.text("Quantity")));
    } while (!done || page.hasMore());
    writers.join();

    assertThat(read).isNotEmpty().isEqualTo(written);
    assertThat(export.changes(LINE, null, page.cursor(), 3, _ -> {}).rows()).isEmpty();
    orders.upsert(LINE, orders.row("0", "new"));
    assertThat(export.changes(LINE, null, page.cursor(), 3, _ -> {}).rows())
        .extracting(changed -> changed.row().text("LineNo"))
        .containsExactly("new");
  }

  @Test
  void aCursorOfTheFirstReleaseStillWorks() {
    orders.upsert(ORDER, orders.row("1", ""));
    orders.upsert(LINE, orders.row("1", "a"), orders.row("1", "b c"), orders.row("1", "d"));
    OrderHeader order = orders.header("1");
    String position = "0 " + Micros.of(order.changedAt()) + " " + order.id() + " b c";
    String released =
        Base64.getUrlEncoder().withoutPadding().encodeToString(position.getBytes(UTF_8));

    assertThat(export.changes(LINE, null, released, 2, _ -> {}).rows())
        .extracting(stored -> stored.row().text("LineNo"))
        .containsExactly("b c", "d");
    assertThatThrownBy(() -> export.changes(LINE, null, "Article-1", 2, _ -> {}))
        .hasMessageStartingWith("The cursor is not one");
  }

  @Test
  void anExportGivesDatesATimeAndLeavesOutUnreadableNumbers() {
    orders.post(
        "1",
        "OrderDate='1.3.2026' Status='New'",
        "<PersonInfoShipTo AddressID='A1' City='Oslo'/><OrderLines><OrderLine PrimeLineNo='1' OrderedQty='2,50'><LinePriceInfo UnitPrice='free'/></OrderLine></OrderLines>");
    Instant since = orders.header("1").changedAt();

    assertThat(export.changes(ORDER, since, null, 1, _ -> {}).rows().getFirst().row().named())
        .containsExactly(
            entry("EnterpriseCode", orders.enterprise),
            entry("OrderNo", "1"),
            entry("OrderDate", "2026-03-01T00:00:00"),
            entry("Status", "New"),
            entry("ShipToAddressNo", "A1"));
    assertThat(export.changes(LINE, since, null, 1, _ -> {}).rows().getFirst().row().named())
        .containsExactly(
            entry("EnterpriseCode", orders.enterprise),
            entry("OrderNo", "1"),
            entry("LineNo", "1"),
            entry("Quantity", "2.5"));
  }

  private void write(int writer, Map<String, String> written) {
    Random random = new Random(writer);
    for (int i = 0; i < 40; i++) {
      String orderNo = "" + random.nextInt(8);
      String line = writer + "-" + random.nextInt(3);
      orders.upsert(LINE, orders.row(orderNo, line, "Quantity", "" + i));
      written.put(orderNo + "/" + line, "" + i);
    }
  }

  @Test
  void largeOrdersAreExportedInShortPagesAndChangedInGroups() {
    Instant since = Micros.toInstant(Micros.of(Instant.now()));
    String line = "<OrderLine ShipNode='" + "n".repeat(60_000) + "'/>";
    for (String orderNo : List.of("1", "2")) {
      orders.post(orderNo, "", "<OrderLines>" + line.repeat(150) + "</OrderLines>");
    }
    List<Long> asked = new ArrayList<>();
    List<Integer> sizes = new ArrayList<>();
    ExportPage page = null;
    do {
      page = export.changes(LINE, since, page == null ? null : page.cursor(), 10_000, asked::add);
      sizes.add(page.rows().size());
    } while (page.hasMore());

    assertThat(sizes).containsExactly(140, 140, 20);
    assertThat(asked).hasSize(3);
    assertThat(
            orders.upsert(
                LINE,
                orders.row("1", "1", "Quantity", "1"),
                orders.row("2", "new"),
                orders.row("3", "1"),
                orders.row("1", "2")))
        .containsExactly(
            "UPDATED", "CREATED", orders.key("3").notFound().getMessage(), "UNCHANGED");
    assertThat(List.of(orders.header("1").version(), orders.header("2").version()))
        .containsOnly(2L);
  }
}
