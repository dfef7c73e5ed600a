package org.tallyhouse.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.tallyhouse.archive.ArchiveFixture.CLOSED;
import static org.tallyhouse.archive.ArchiveFixture.lines;

import java.sql.Connection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.agents.AgentRig;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.archive.service.Archive;
import org.tallyhouse.archive.service.ArchiveStore;
import org.tallyhouse.orders.OrderFixture;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Proxies;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.testing.TestDatabase;

/** The real service on a database of its own, with trouble let in between its commits. */
@Tag("database")
class RemoteArchiveTest {
  private static final Database SERVICE = TestDatabase.migrated(TestDatabase.emptyDataSource());

  private final OrderFixture orders = new OrderFixture(TestDatabase.shared());
  private final Link link = new Link();

  private static final class Link implements Archive {
    private final ArchiveStore store =
        new ArchiveFixture(new OrderFixture(SERVICE), Map.of()).archives.local();
    private final Map<Integer, Runnable> afterBatch = new HashMap<>();
    private UnaryOperator<RecordBatch> wire = batch -> batch;
    private int sent;
    private Runnable onCall = () -> {};

    @Override
    public void send(ArchiveAttempt attempt, RecordBatch batch, String manifest) {
      onCall.run();
      RecordBatch arrived = wire.apply(batch);
      if (arrived != null) {
        SERVICE.run(tx -> store.send(tx, attempt, arrived, manifest));
      }
      afterBatch.getOrDefault(++sent, () -> {}).run();
    }

    @Override
    public Optional<Contents> contents(OrderKey key) {
      onCall.run();
      return SERVICE.get(tx -> store.contents(tx, key));
    }

    @Override
    public List<String> records(ArchiveAttempt attempt, String part, int first, int last) {
      onCall.run();
      return SERVICE.get(tx -> store.records(tx, attempt, part, first, last));
    }

    @Override
    public void discard(OrderKey key, long orderId, long version) {
      onCall.run();
      SERVICE.run(tx -> store.discard(tx, key, orderId, version));
    }
  }

  private ArchiveFixture server(int linesPerBatch) {
    return server(orders, Map.of("osi.archive.order.orderLine.batch.size", "" + linesPerBatch));
  }

  private ArchiveFixture server(OrderFixture own, Map<String, String> settings) {
    return new ArchiveFixture(own, settings, link, ArchiveFixture.exits());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void aFailureAfterAnyBatchLeavesTheOrderWholeAndARetryLeavesNothingStale(int batch) {
    orders.post("1", CLOSED, lines(5));
    String xml = orders.liveXml("1");
    link.afterBatch.put(
        batch,
        () -> {
          throw new IllegalStateException("killed");
        });

    assertThatThrownBy(() -> server(2).archive("1")).hasMessage("killed");
    assertThat(orders.header("1").archived()).isFalse();
    assertThat(server(2).xml("1")).isEqualTo(xml);

    ArchiveFixture restarted = server(3);
    restarted.archive("1");

    assertThat(restarted.batches("1"))
        .containsExactly("orderLine 1-3", "orderLine 4-5", "orderAudit 1-1", "order 1-1");
    assertThat(restarted.batchRows(SERVICE)).isEqualTo(4);
    assertThat(restarted.xml("1")).isEqualTo(xml);
    restarted.restore("1");
    assertThat(restarted.batchRows(SERVICE)).isZero();
  }

  @Test
  void aChangeOnTheWayKeepsTheOrderLiveAndItsCopyIsDiscarded() {
    orders.post("1", CLOSED, lines(5));
    link.afterBatch.put(2, () -> orders.post("1", CLOSED, lines(6)));
    ArchiveFixture server = server(2);

    server.archive("1");
    server.followUp();

    assertThat(orders.header("1").archived()).isFalse();
    assertThat(server.batchRows(SERVICE)).isZero();
    server.archive("1");
    assertThat(server.xml("1")).contains(lines(6));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 5})
  void aRunThatWakesAfterAnotherHasArchivedTheOrderSpoilsNothing(int frozenAfterBatch) {
    orders.post("1", CLOSED, lines(5));
    String xml = orders.liveXml("1");
    ArchiveFixture successor = server(5);
    link.afterBatch.put(frozenAfterBatch, () -> successor.archive("1"));

    Throwable refused = catchThrowable(() -> server(2).archive("1"));
    successor.followUp();

    assertThat(refused == null).as("had sent its last batch").isEqualTo(frozenAfterBatch == 5);
    assertThat(successor.batchRows(SERVICE)).isEqualTo(3);
    assertThat(successor.xml("1")).isEqualTo(xml);
  }

  @Test
  void aLostOrChangedBatchIsNotConfirmed() {
    orders.post("1", CLOSED, lines(5));

    link.wire = batch -> batch.label().firstRecord() == 3 ? null : batch;
    assertThatThrownBy(() -> server(2).archive("1"))
        .hasMessageContainingAll("orderLine", "count and checksum");
    link.wire =
        batch ->
            new RecordBatch(
                batch.label(),
                new String(batch.body(), UTF_8).replace("\"4\"", "\"7\"").getBytes(UTF_8));
    assertThatThrownBy(() -> server(2).archive("1"))
        .hasMessageContainingAll("orderLine", "count and checksum");

    assertThat(orders.liveXml("1")).contains(lines(5));
    assertThat(server(2).batchRows(SERVICE)).as("only the last try's batch").isEqualTo(1);
  }

  @Test
  void aPartThatTheServiceDoesNotKnowIsRefused() {
    orders.post("1", CLOSED, lines(1));
    Map<String, String> settings =
        Map.of(
            "osi.archive.order.additional.parts",
            "YFS_NOTES",
            "osi.archive.order.part.YFS_NOTES.name",
            "note");

    assertThatThrownBy(() -> server(orders, settings).archive("1"))
        .hasMessageContainingAll("no part named note", "order_archive_additional_part_name");
    assertThat(orders.header("1").archived()).isFalse();
  }

  @Test
  void anotherDatabasesOrderOfTheSameNumberDoesNotReplaceIt() {
    orders.post("1", CLOSED, lines(1));
    server(1).archive("1");
    OrderFixture other = new OrderFixture(SERVICE);
    other.post("<Order EnterpriseCode='" + orders.enterprise + "' OrderNo='1'/>");
    OrderHeader namesake = SERVICE.get(tx -> other.live.header(tx, orders.key("1"))).orElseThrow();

    assertThatThrownBy(() -> new ArchiveFixture(other, Map.of()).archive(namesake))
        .hasMessageContaining("from another database");
    assertThat(server(1).xml("1")).contains(lines(1));
  }

  @Test
  void whatWasArchivedHereStaysReadableOnceAnotherServerIsNamed() {
    orders.post("1", CLOSED, lines(1));
    new ArchiveFixture(orders, Map.of()).archive("1");

    assertThat(server(1).xml("1")).contains(lines(1));
  }

  @Test
  void noTransactionIsOpenDuringARemoteCall() {
    Set<Thread> inTransaction = ConcurrentHashMap.newKeySet();
    List<Boolean> calls = new CopyOnWriteArrayList<>();
    link.onCall = () -> calls.add(inTransaction.contains(Thread.currentThread()));
    Database database =
        TestDatabase.migrated(
            noting(DataSource.class, TestDatabase.emptyDataSource(), inTransaction));
    OrderFixture own = new OrderFixture(database);
    ArchiveFixture server =
        server(own, Map.of("osi.archive.enabled", "Y", "osi.archive.delayDeletion.days", "1"));
    own.post("1", CLOSED, lines(2));
    own.clock.advance(Duration.ofDays(31));

    try (AgentRig rig = AgentRig.on(database, server.agent).clock(own.clock).start()) {
      assertThat(rig.run("ORDER_ARCHIVE").jobsDone()).as("archived").isEqualTo(1);
      own.clock.advance(Duration.ofDays(2));
      assertThat(rig.run("ORDER_ARCHIVE").jobsDone()).as("rows deleted").isEqualTo(1);
    }
    assertThat(server.xml("1")).contains(lines(2));
    assertThat(server.batches("1")).contains("order 1-1");
    server.restore("1");

    assertThat(server.batchRows(SERVICE)).isZero();
    assertThat(calls).containsOnly(false);
  }

  /**
   * Passes every call on, and notes which threads have prepared a statement since their last
   * commit.
   */
  private static <T> T noting(Class<T> type, T real, Set<Thread> inTransaction) {
    return Proxies.of(
        type,
        (_, method, arguments) -> {
          if (method.getName().equals("prepareStatement")) {
            inTransaction.add(Thread.currentThread());
          } else if (method.getName().matches("commit|rollback")) {
            inTransaction.remove(Thread.currentThread());
          }
          Object result = Proxies.pass(real, method, arguments);
          return method.getReturnType() == Connection.class
              ? noting(Connection.class, (Connection) result, inTransaction)
              : result;
        });
  }
}
