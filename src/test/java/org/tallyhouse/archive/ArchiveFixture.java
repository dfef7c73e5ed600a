package org.tallyhouse.archive;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.archive.agent.Archiver;
import org.tallyhouse.archive.agent.OrderArchiveAgent;
import org.tallyhouse.archive.exits.UserExits;
import org.tallyhouse.archive.followup.FollowUpTable;
import org.tallyhouse.archive.followup.FollowUps;
import org.tallyhouse.archive.orders.ArchivedOrders;
import org.tallyhouse.archive.orders.OrderDocuments;
import org.tallyhouse.archive.orders.OrderRestore;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.service.Archive;
import org.tallyhouse.archive.service.ArchiveStore;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.OrderFixture;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.settings.Settings;

/** A server's archive, put together on a test database. */
public final class ArchiveFixture {
  static final String CLOSED = "Status='Closed'";

  final OrderFixture orders;
  final Archives archives;
  final FollowUps followUps;
  final Archiver archiver;
  final OrderDocuments documents;
  final ArchivedOrders archived;
  final OrderArchiveAgent agent;
  private final OrderRestore restore;

  ArchiveFixture(OrderFixture orders, Map<String, String> values) {
    this(orders, values, null, exits());
  }

  ArchiveFixture(OrderFixture orders, Map<String, String> values, Archive remote, UserExits exits) {
    Settings settings = new Settings(values::get);
    Database database = orders.database;
    PartPlan plan = new PartPlan(settings);
    this.orders = orders;
    archives = new Archives(new ArchiveStore(settings, plan), remote);
    followUps = new FollowUps(orders.live, archives, exits, orders.rollout);
    archiver =
        new Archiver(
            settings,
            orders.live,
            plan,
            archives,
            exits,
            followUps,
            new MemoryBudget(new Workers(Thread::new)));
    documents = new OrderDocuments(database, orders.live, archives);
    archived = new ArchivedOrders(documents, archives);
    agent = new OrderArchiveAgent(settings, archiver, followUps);
    restore =
        new OrderRestore(
            database,
            documents,
            orders.live,
            archives,
            exits,
            followUps,
            new AuditLog(database, orders.clock));
  }

  static UserExits exits(Object... exits) {
    return new UserExits(
        new UserExits.Source() {
          @Override
          public <T> List<T> load(Class<T> type) {
            return Stream.of(exits).filter(type::isInstance).map(type::cast).toList();
          }
        });
  }

  public static String lines(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> "<OrderLine PrimeLineNo=\"" + n + "\"/>")
        .collect(Collectors.joining("", "<OrderLines>", "</OrderLines>"));
  }

  void archive(String orderNo) {
    archive(orders.header(orderNo));
  }

  void archive(OrderHeader order) {
    orders.database.run(archiver.prepare(orders.database, List.of(order), orders.clock.instant()));
  }

  /** Does this enterprise's follow-ups that are due. */
  void followUp() {
    orders
        .database
        .get(tx -> FollowUpTable.due(tx, orders.clock.instant(), _ -> {}, null, 1000))
        .stream()
        .filter(due -> due.key().enterpriseCode().equals(orders.enterprise))
        .forEach(due -> orders.database.run(followUps.prepare(orders.database, due)));
  }

  void restore(String orderNo) {
    restore.restore(Caller.SYSTEM, orders.key(orderNo));
  }

  String xml(String orderNo) {
    return documents.xml(orders.key(orderNo));
  }

  /** Each batch as "orderLine 1-20". */
  List<String> batches(String orderNo) {
    return archived.layout(orders.key(orderNo)).parts().stream()
        .flatMap(part ->
            part.batches().stream()
                .map(batch -> part.name() + " " + batch.firstRecord() + "-" + batch.lastRecord()))
        .toList();
  }

  long batchRows(Database database) {
    return database.get(tx ->
        tx.number(
            "SELECT COUNT(*) FROM archive_batch WHERE enterprise_code = ?", orders.enterprise));
  }
}
