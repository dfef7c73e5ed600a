package org.tallyhouse.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.tallyhouse.archive.ArchiveFixture.CLOSED;
import static org.tallyhouse.archive.ArchiveFixture.lines;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.archive.orders.ArchivedOrders;
import org.tallyhouse.archive.service.ArchiveFailure;
import org.tallyhouse.orders.OrderFixture;
import org.tallyhouse.orders.rows.OrderEntity;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderSearch;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.testing.TestDatabase;

@Tag("database")
class ArchiveTest {
  private final OrderFixture orders = new OrderFixture(TestDatabase.shared());
  private final ArchiveFixture server =
      new ArchiveFixture(orders, Map.of("osi.archive.order.orderLine.batch.size", "2"));

  @Test
  void anArchivedOrderIsFoundAndRefusesChangesUntilItIsRestored() {
    orders.post("1", CLOSED, lines(3));
    OrderHeader before = orders.header("1");
    server.archive("1");

    var filter = new OrderSearch.Filter(orders.enterprise, null, null, "archived", null, null);
    assertThat(
            new OrderSearch(orders.database, orders.clock)
                .find(filter, Paging.of(10, null))
                .items())
        .extracting(OrderSearch.Hit::status, OrderSearch.Hit::orderStatus)
        .containsExactly(tuple("archived", "Closed"));
    assertThatThrownBy(() -> orders.post("1", CLOSED, ""))
        .hasMessageContaining("is archived. Restore it");

    server.restore("1");

    assertThat(orders.header("1").changedAt()).isAfter(before.changedAt());
    assertThatThrownBy(() -> server.restore("1")).hasMessageContaining("is not archived");
    assertThatThrownBy(() -> server.batches("1")).hasMessageContaining("is not archived");
    assertThat(orders.upsert(OrderEntity.LINE, orders.row("1", "3", "Quantity", "1")))
        .containsExactly("UPDATED");
  }

  @Test
  void anOrderThatChangedSinceItWasSelectedStaysLive() {
    orders.post("1", CLOSED, lines(3));
    OrderHeader selected = orders.header("1");
    orders.post("1", "Status='Reopened'", lines(4));

    server.archive(selected);

    assertThat(orders.header("1").archived()).isFalse();
    assertThat(orders.liveXml("1")).contains(lines(4));
    assertThat(server.batchRows(orders.database)).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE archive_batch SET checksum = 7",
        "UPDATE archive_batch SET plain_bytes = 9",
        "DELETE FROM archive_batch"
      })
  void aDamagedBatchIsReportedAndOtherPartsStayReadable(String damage) {
    orders.post("1", CLOSED, lines(5));
    server.archive("1");
    orders.database.run(tx ->
        tx.update(damage + " WHERE enterprise_code = ? AND first_record = 3", orders.enterprise));

    assertThatThrownBy(() -> server.xml("1")).hasMessageContainingAll("is damaged", "orderLine");
    assertThatThrownBy(() -> part("orderLine", 10, null)).isInstanceOf(ArchiveFailure.class);
    assertThatThrownBy(() -> server.restore("1")).isInstanceOf(ArchiveFailure.class);
    assertThat(part("orderAudit", 10, null).items()).hasSize(1);
  }

  @Test
  void noFlippedBitChangesWhatIsServed() {
    orders.post("1", CLOSED, lines(2));
    server.archive("1");
    String whole = server.xml("1");
    String where = " WHERE order_no = '1' AND enterprise_code = ? AND part_name = 'orderLine'";
    byte[] sound =
        orders
            .database
            .get(tx ->
                tx.one(
                    "SELECT body FROM archive_batch" + where,
                    row -> row.getBytes(1),
                    orders.enterprise))
            .orElseThrow();
    int reported = 0;
    for (int i = 0; i < sound.length; i++) {
      byte[] body = sound.clone();
      body[i] ^= (byte) (1 << i % 8);
      orders.database.run(
          tx -> tx.update("UPDATE archive_batch SET body = ?" + where, body, orders.enterprise));
      try {
        assertThat(server.xml("1")).isEqualTo(whole);
      } catch (ArchiveFailure _) {
        reported++;
      }
    }
    assertThat(reported).isGreaterThan(sound.length - 3);
  }

  @Test
  void aPartIsPagedByRecordAcrossItsBatches() {
    orders.post("1", CLOSED, lines(5));
    server.archive("1");

    Page<ArchivedOrders.PartRecord> first = part("orderLine", 3, null);
    Page<ArchivedOrders.PartRecord> second = part("orderLine", 2, first.next());

    assertThat(first.items())
        .extracting(ArchivedOrders.PartRecord::record)
        .containsExactly(1, 2, 3);
    assertThat(second.items().getFirst())
        .isEqualTo(new ArchivedOrders.PartRecord(4, "<OrderLine PrimeLineNo=\"4\"/>"));
    assertThat(second.next()).isNull();
    assertThatThrownBy(() -> part("payment", 1, null))
        .hasMessageContaining("[orderLine, orderAudit, order]");
  }

  @Test
  void delayedDeletionWaitsAndSparesARestoredOrder() {
    ArchiveFixture delaying =
        new ArchiveFixture(orders, Map.of("osi.archive.delayDeletion.days", "2"));
    for (String orderNo : List.of("gone", "restored")) {
      orders.post(orderNo, CLOSED, lines(2));
      delaying.archive(orderNo);
    }
    String xml = delaying.xml("restored");
    orders.clock.advance(Duration.ofHours(47));
    delaying.followUp();
    assertThat(orders.liveXml("gone")).isNotEmpty();

    delaying.restore("restored");
    orders.clock.advance(Duration.ofHours(2));
    delaying.followUp();

    assertThat(orders.liveXml("gone")).isEmpty();
    assertThat(orders.liveXml("restored")).isEqualTo(xml);
  }

  @Test
  void readersAndWritersBesideArchivalLoseNothingAndSeeNoHalfOrder() {
    orders.post("1", CLOSED, lines(1));
    int accepted = 1;
    CompletableFuture<Void> archiving =
        CompletableFuture.runAsync(() -> {
          for (int restores = 0; restores < 15; ) {
            server.archive("1");
            if (orders.header("1").archived()) {
              server.restore("1");
              restores++;
            }
          }
        });
    for (int i = 0; i < 150 && !archiving.isDone(); i++) {
      List<String> outcome = orders.upsert(OrderEntity.LINE, orders.row("1", "" + (accepted + 1)));
      accepted += outcome.equals(List.of("CREATED")) ? 1 : 0;
      assertThat(server.xml("1")).contains(lines(accepted));
    }
    archiving.join();

    assertThat(orders.liveXml("1")).contains(lines(accepted));
  }

  private Page<ArchivedOrders.PartRecord> part(String name, int limit, String after) {
    return server.archived.records(orders.key("1"), name, Paging.of(limit, after));
  }
}
