package org.tallyhouse.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.archive.ArchiveFixture.CLOSED;
import static org.tallyhouse.archive.ArchiveFixture.lines;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.agents.AgentRig;
import org.tallyhouse.agents.Extensions;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.api.OSIArchiveSuccessExternalActionUE;
import org.tallyhouse.api.OSIGetExternalOrderArchiveInputUE;
import org.tallyhouse.api.OSIGetExternalOrderLineArchiveInputUE;
import org.tallyhouse.archive.exits.UserExits;
import org.tallyhouse.home.Home;
import org.tallyhouse.orders.OrderFixture;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.testing.ExampleJar;
import org.tallyhouse.testing.TestDatabase;
import org.w3c.dom.Element;

/** The agent and its user exits, under the real runner. */
@Tag("database")
class OrderArchiveAgentTest {
  private static final String AGENT = "ORDER_ARCHIVE";
  private static final Map<String, String> ENABLED = Map.of("osi.archive.enabled", "Y");
  private static final Database DATABASE = TestDatabase.migrated(TestDatabase.emptyDataSource());

  private final OrderFixture orders = new OrderFixture(DATABASE);

  @AfterEach
  void forgetTheAgent() {
    DATABASE.run(tx ->
        Stream.of("agent_schedule", "archive_follow_up")
            .forEach(table -> tx.update("DELETE FROM " + table)));
  }

  private AgentRig rig(
      ArchiveFixture server, long version, String retentionDays, String multiVersion) {
    return AgentRig.on(DATABASE, server.agent)
        .clock(orders.clock)
        .version(version)
        .start()
        .set(
            AGENT,
            "EnterpriseCode",
            orders.enterprise,
            "RetentionDays",
            retentionDays,
            "EnableMultiVersionSupport",
            multiVersion,
            "IsBaseVersion",
            multiVersion.equals("Y") ? "N" : "Y",
            "NumRecordsToBuffer",
            "2",
            "ScheduleTriggerTimeInterval",
            "0");
  }

  private ArchiveFixture server(Object... exits) {
    return new ArchiveFixture(orders, ENABLED, null, ArchiveFixture.exits(exits));
  }

  private List<String> archived() {
    return DATABASE.get(tx ->
        tx.list(
            "SELECT order_no FROM order_header WHERE archived = 1 AND enterprise_code = ? ORDER BY order_no",
            row -> row.getString(1),
            orders.enterprise));
  }

  @Test
  void takesClosedOrdersWithNoOpenHoldOnceTheirRetentionIsOver() {
    String hold = "<OrderHoldTypes><OrderHoldType Status='%s'/></OrderHoldTypes>";
    orders.post("a", "Status='Delivered'", "");
    orders.post("b", "Status='CANCELLED'", "");
    orders.post("c", CLOSED, hold.formatted("1300"));
    orders.post("held", CLOSED, hold.formatted("1100"));
    orders.post("open", "Status='Shipped'", "");
    try (AgentRig rig = rig(server(), 0, "30", "N")) {
      orders.clock.advance(Duration.ofDays(29));
      assertThat(rig.run(AGENT).jobsDone()).isZero();

      orders.clock.advance(Duration.ofDays(1));
      assertThat(rig.run(AGENT).jobsDone()).isEqualTo(3);
    }
    assertThat(archived()).containsExactly("a", "b", "c");
  }

  @Test
  void doesNothingUnlessEnabled() {
    orders.post("1", CLOSED, "");
    orders.clock.advance(Duration.ofDays(1));
    try (AgentRig rig = rig(new ArchiveFixture(orders, Map.of()), 0, "0", "N")) {
      assertThat(rig.run(AGENT).jobsDone()).isZero();
      assertThatThrownBy(() -> rig.set(AGENT, "ClosedStatuses", " , "))
          .hasMessageContaining("at least one status");
    }
  }

  @Test
  void aVersionTakesOnlyItsOwnOrders() {
    for (int version = 4; version <= 6; version++) {
      orders.rollout = new RolloutVersion(version);
      orders.post("v" + version, CLOSED, "");
    }
    orders.clock.advance(Duration.ofDays(1));
    try (AgentRig rig = rig(server(), 5, "0", "Y")) {
      rig.run(AGENT);
      assertThat(archived()).containsExactly("v5");
      assertThat(rig.reports().status(AGENT).pendingJobs()).isEqualTo(2);
    }
  }

  @Test
  void anInputExitThatFailsHoldsBackOnlyItsOrder() {
    List.of("1", "2", "3").forEach(orderNo -> orders.post(orderNo, CLOSED, ""));
    OSIGetExternalOrderArchiveInputUE input =
        (_, order) -> {
          Element data = order.getOwnerDocument().createElement("Data");
          data.setAttribute("Text", order.getAttribute("OrderNo").equals("2") ? "\u0001" : "fine");
          return data;
        };
    orders.clock.advance(Duration.ofDays(1));
    try (AgentRig rig = rig(server(input), 0, "0", "N")) {
      assertThat(rig.run(AGENT).jobsFailed()).isEqualTo(1);
      assertThat(rig.failures(AGENT).get(0).cause()).contains("The user exit");
    }
    assertThat(archived()).containsExactly("1", "3");
  }

  @Test
  void theSuccessActionFollowsOnlyDataAndIsRetriedUntilItSucceeds() {
    orders.post("data", CLOSED, lines(2));
    orders.post("none", CLOSED, "");
    List<String> calls = new CopyOnWriteArrayList<>();
    OSIGetExternalOrderLineArchiveInputUE input = (_, _, line) -> line;
    OSIArchiveSuccessExternalActionUE action =
        (_, data) -> {
          calls.add(data.get(1).orderNo() + " line " + data.get(1).primeLineNo());
          if (calls.size() <= 12) {
            throw new IOException("not yet");
          }
        };
    try (AgentRig rig = rig(server(input, action), 0, "0", "N")) {
      for (int i = 0; i < 15; i++) {
        orders.clock.advance(Duration.ofDays(2));
        rig.run(AGENT);
      }
      assertThat(rig.failures(AGENT)).isEmpty();
    }
    assertThat(archived()).containsExactly("data", "none");
    assertThat(calls).hasSize(13).containsOnly("data line 2");
  }

  @Test
  void dataThatNoExitTakesBackIsRestoredIntoTheDocumentOnce() {
    orders.post("1", CLOSED, lines(1));
    OSIGetExternalOrderLineArchiveInputUE input =
        (_, order, _) -> order.getOwnerDocument().createElement("Wrap");
    ArchiveFixture server = server(input);

    for (int i = 0; i < 2; i++) {
      server.archive("1");
      server.restore("1");
    }

    assertThat(server.xml("1"))
        .endsWith(
            "<ExternalDataList><ExternalData PrimeLineNo=\"1\"><Wrap/></ExternalData></ExternalDataList></Order>");
  }

  @Test
  void theExampleMovesItsRowsIntoTheArchiveAndBack(@TempDir Path home) throws IOException {
    ExampleJar.install("gift-messages", "target/classes", home);
    UserExits exits = new UserExits(new Extensions(new Home(home), DATABASE, orders.rollout)::load);
    ArchiveFixture server = new ArchiveFixture(orders, ENABLED, null, exits);
    DATABASE.run(tx -> tx.update("UPDATE gift_message SET enterprise_code = ?", orders.enterprise));
    Supplier<List<String>> rows =
        () ->
            DATABASE.get(tx ->
                tx.list("SELECT line_no || message FROM gift_message", row -> row.getString(1)));
    orders.post("100234", CLOSED, lines(3));
    String xml = server.xml("100234");

    server.archive("100234");
    server.followUp();
    assertThat(rows.get()).isEmpty();
    assertThat(server.xml("100234")).isEqualTo(xml);

    server.restore("100234");
    assertThat(rows.get()).containsExactlyInAnyOrder("Happy birthday!", "2For the long walks");
    assertThat(server.xml("100234")).isEqualTo(xml);
  }

  @Test
  void customAgentsReadLiveAndArchivedOrders() {
    ArchiveFixture server = server();
    orders.post("live", "Status='Created'", "");
    orders.post("old", CLOSED, "");
    server.archive("old");

    List<String> statuses =
        DATABASE.get(tx ->
            Stream.of("live", "old", "none")
                .flatMap(no ->
                    server.documents.open(tx, "MINE").getOrder(orders.enterprise, no).stream())
                .map(order -> order.getDocumentElement().getAttribute("Status"))
                .toList());

    assertThat(statuses).containsExactly("Created", "Closed");
  }
}
