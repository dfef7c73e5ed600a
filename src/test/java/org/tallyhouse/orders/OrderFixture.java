package org.tallyhouse.orders;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.change.OrderIntake;
import org.tallyhouse.orders.rows.OrderEntity;
import org.tallyhouse.orders.rows.OrderImport;
import org.tallyhouse.orders.rows.OrderRow;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.testing.TestClock;

/** The orders' services on a test database, with an enterprise of their own. */
public class OrderFixture {
  private static final AtomicInteger COUNT = new AtomicInteger();

  public final String enterprise = "SHOP-" + COUNT.incrementAndGet();
  public final TestClock clock = new TestClock();
  public final Database database;
  public RolloutVersion rollout = new RolloutVersion(0);
  public final LiveOrders live = new LiveOrders(clock);

  public OrderFixture(Database database) {
    this.database = database;
  }

  public OrderKey key(String orderNo) {
    return new OrderKey(enterprise, orderNo);
  }

  public OrderIntake.Receipt post(String xml) {
    return new OrderIntake(database, clock, rollout).save(Caller.SYSTEM, XmlBody.of(xml), _ -> {});
  }

  public OrderIntake.Receipt post(String orderNo, String attributes, String content) {
    return post(
        "<Order EnterpriseCode='%s' OrderNo='%s' %s>%s</Order>"
            .formatted(enterprise, orderNo, attributes, content));
  }

  public OrderHeader header(String orderNo) {
    return database.get(tx -> live.header(tx, key(orderNo))).orElseThrow();
  }

  /** The document that an order's live rows make, or "" if it has none. */
  public String liveXml(String orderNo) {
    OrderHeader header = header(orderNo);
    var parts = database.get(tx -> live.read(tx, List.of(header))).get(header.id());
    return parts == null ? "" : parts.xml();
  }

  public OrderRow row(String orderNo, String key, String... namesAndValues) {
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return new OrderRow(key(orderNo), key, fields);
  }

  /** Imports rows, and returns each one's outcome or error. */
  public List<String> upsert(OrderEntity entity, OrderRow... rows) {
    return database
        .get(tx -> new OrderImport(clock, rollout).upsert(tx, entity, List.of(rows), "ERP"))
        .stream()
        .map(result -> result.errors().stream().findFirst().orElse(result.outcome().name()))
        .toList();
  }

  /** A document without the audits that Tallyhouse itself appended. */
  public static String withoutOwnAudits(String xml) {
    return xml.replaceAll("<OrderAudit Modifyts=[^>]*(/>|[^/]>.*?</OrderAudit>)", "")
        .replace("<OrderAuditList></OrderAuditList>", "");
  }
}
