package org.tallyhouse.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.archive.exits.DomDocuments;
import org.tallyhouse.archive.orders.ArchivedOrders;
import org.tallyhouse.orders.OrderFixture;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.testing.TestDatabase;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

@Tag("database")
class ArchivePropertyTest {
  private static final String MAX_SIZE = "osi.archive.max.batch.data.size";

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("test.seeds", 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyOrderComesBackEqualUnderAnySettings(int seed) {
    Random random = new Random(seed * 7919L);
    Map<String, String> settings = settings(random);
    OrderFixture orders = new OrderFixture(TestDatabase.shared());
    ArchiveFixture server = new ArchiveFixture(orders, settings);
    String orderNo = seed % 2 == 0 ? "1" : "😀/é".repeat(25);
    int lines = seed == 0 ? 10_000 : seed % 5 == 1 ? 0 : random.nextInt(60);
    String sent =
        "<Order EnterpriseCode='%s' OrderNo='%s'>%s</Order>"
            .formatted(orders.enterprise, orderNo, new RandomOrders(random).content(lines));
    orders.post(sent);
    String live = server.xml(orderNo);
    assertThat(tree(live).isEqualNode(tree(sent))).as("the live order is the one sent").isTrue();

    server.archive(orderNo);

    ArchiveFixture reconfigured = new ArchiveFixture(orders, settings(random));
    assertThat(orders.liveXml(orderNo)).isEmpty();
    assertThat(reconfigured.xml(orderNo)).isEqualTo(live);
    ArchivedOrders.Layout layout = server.archived.layout(orders.key(orderNo));
    assertThat(layout.parts())
        .last()
        .extracting(ArchivedOrders.PartLayout::name)
        .isEqualTo("order");
    layout.parts().forEach(part -> checkBatches(server, orders.key(orderNo), part, settings));

    reconfigured.restore(orderNo);

    assertThat(orders.liveXml(orderNo)).isEqualTo(live);
    assertThat(server.batchRows(orders.database)).isZero();
  }

  /** No batch breaks a limit that it could have kept, and none closes while it has room. */
  private static void checkBatches(
      ArchiveFixture server,
      OrderKey key,
      ArchivedOrders.PartLayout part,
      Map<String, String> settings) {
    long maxRecords = Long.parseLong(settings.getOrDefault(batchSize(part.name()), "999999"));
    long maxBytes = Long.parseLong(settings.getOrDefault(MAX_SIZE, "999999")) * 1024;
    List<Integer> sizes = new ArrayList<>();
    Paging.forEach(
        paging -> server.archived.records(key, part.name(), paging),
        record -> sizes.add(record.xml().getBytes(UTF_8).length + 1));
    int done = 0;
    for (ArchivedOrders.BatchLayout batch : part.batches()) {
      List<Integer> own = sizes.subList(done, batch.lastRecord());
      assertThat(batch.firstRecord()).isEqualTo(done + 1);
      assertThat(batch.bytes()).isEqualTo(own.stream().mapToInt(size -> size).sum());
      assertThat((long) own.size()).isBetween(1L, maxRecords);
      assertThat(own.size() == 1 || batch.bytes() <= maxBytes).as("within the size").isTrue();
      done = batch.lastRecord();
      assertThat(
              done == sizes.size()
                  || own.size() == maxRecords
                  || batch.bytes() + sizes.get(done) > maxBytes)
          .as("full")
          .isTrue();
    }
    assertThat(done).isEqualTo(sizes.size()).isEqualTo(part.records());
  }

  private static Map<String, String> settings(Random random) {
    Map<String, String> settings = new HashMap<>();
    List<String> parts = new ArrayList<>(List.of("orderLine", "orderAudit"));
    StringJoiner tables = new StringJoiner(", ");
    for (ChildTable table : EnumSet.range(ChildTable.YFS_PAYMENT, ChildTable.YFS_ORDER_RELEASE)) {
      if (random.nextInt(3) == 0) {
        tables.add(table.name());
        parts.add(table.recordTag());
        settings.put("osi.archive.order.part." + table + ".name", table.recordTag());
      }
    }
    settings.put("osi.archive.order.additional.parts", tables.toString());
    parts.stream()
        .filter(_ -> random.nextBoolean())
        .forEach(part -> settings.put(batchSize(part), "" + random.nextInt(1, 12)));
    if (random.nextInt(3) > 0) {
      settings.put(MAX_SIZE, "" + random.nextInt(1, 8));
    }
    return settings;
  }

  private static String batchSize(String part) {
    return "osi.archive.order." + part + ".batch.size";
  }

  /** The document as another parser sees it, less the root's layout and the appended audit. */
  private static Element tree(String xml) {
    Element order = DomDocuments.parse(xml.replace(">\n<", "><")).getDocumentElement();
    Element audits = DomDocuments.children(order, "OrderAuditList").getFirst();
    Node last = audits.getLastChild();
    if (last instanceof Element audit && audit.hasAttribute("Modifyts")) {
      audits.removeChild(last);
    }
    return order;
  }
}
