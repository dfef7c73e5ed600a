package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.adjust.AdjustmentRequest;
import org.tallyhouse.inventory.adjust.AdjustmentResult;
import org.tallyhouse.inventory.adjust.Adjustments;
import org.tallyhouse.inventory.availability.Availability;
import org.tallyhouse.inventory.availability.AvailabilityRule;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.inventory.changes.FeedCursors;
import org.tallyhouse.inventory.changes.StockExport;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.file.FileRegistry;
import org.tallyhouse.inventory.intake.file.StockFolders;
import org.tallyhouse.inventory.intake.file.Uploads;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.intake.receive.Envelope;
import org.tallyhouse.inventory.intake.receive.EofIntake;
import org.tallyhouse.inventory.intake.receive.GroupIdReuse;
import org.tallyhouse.inventory.intake.receive.HeaderRules;
import org.tallyhouse.inventory.intake.receive.Inbox;
import org.tallyhouse.inventory.intake.receive.ItemCatalog;
import org.tallyhouse.inventory.intake.receive.ItemsIntake;
import org.tallyhouse.inventory.intake.receive.MessageIntake;
import org.tallyhouse.inventory.intake.receive.Parking;
import org.tallyhouse.inventory.intake.receive.Repeats;
import org.tallyhouse.inventory.intake.receive.SenderMessages;
import org.tallyhouse.inventory.intake.receive.ServiceLoads;
import org.tallyhouse.inventory.intake.receive.StockReprocessor;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.decision.LoadDecisions;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.view.LoadContents;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.nodes.NodeSettings;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.sync.StalledLoads;
import org.tallyhouse.inventory.sync.SyncLoadedInventory;
import org.tallyhouse.inventory.sync.Syncs;
import org.tallyhouse.inventory.sync.diff.DiffMemory;
import org.tallyhouse.inventory.sync.diff.SyncPlanner;
import org.tallyhouse.inventory.sync.guard.Guard;
import org.tallyhouse.inventory.sync.guard.MessageGuard;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ParkedMessages;
import org.tallyhouse.reprocess.ReprocessError;
import org.tallyhouse.reprocess.Reprocessing;
import org.tallyhouse.testing.TestClock;
import org.tallyhouse.testing.TestDatabase;

/** All of inventory on a real database with no server. Only the broker is left out. */
public final class InventoryRig implements AutoCloseable {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static InventoryRig shared;

  public final TestClock clock = new TestClock();
  public final Stamps stamps = new Stamps(clock);
  public final Outage outage = new Outage();
  public final Database database;
  public final Home home;
  public final TimeLimits limits;
  public final Loads loads;
  public final LoadContents contents;
  public final LoadDecisions decisions;
  public final Errors errors;
  public final Reprocessing reprocessing;
  public final Adjustments adjustments;
  public final Supplies supplies;
  public final NodeSettings nodes;
  public final History history;
  public final Availability availability;
  public final ChangeFeed feed = new ChangeFeed();
  public final FeedCursors cursors = new FeedCursors(feed, clock);
  public final StockExport export;
  public final StockFolders folders;
  public final StockFeeds feeds;
  public final FileRig files;
  public final Uploads uploads;
  public final ServiceLoads serviceLoads;
  public final LoadLifecycle lifecycle;
  public final MemoryBudget budget;
  public final CrashGuard crashes;
  public final SenderMessages senders;

  /** What becomes of a file's messages on their way: each is delivered this many times. */
  public volatile ToIntFunction<StockMessage> deliveries = _ -> 1;

  /** Answers for ValidateItems. */
  public volatile ItemCatalog catalog = (_, _) -> Set.of();

  private final HikariDataSource pool = TestDatabase.emptyDataSource();
  private final Workers workers =
      new Workers(task -> {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
      });

  private final Inbox inbox;

  /** The rig that tests share, as long as they change neither its clock nor its hooks. */
  public static synchronized InventoryRig shared() {
    if (shared == null) {
      shared = new InventoryRig(Map.of());
    }
    return shared;
  }

  public InventoryRig(Map<String, String> moreSettings) {
    this(moreSettings, new Home(Path.of("target/rigs", UUID.randomUUID().toString())));
  }

  public InventoryRig(Map<String, String> moreSettings, Home home) {
    Map<String, String> values = new HashMap<>(moreSettings);
    values.putIfAbsent("tallyhouse.lease", "PT3S");
    values.putIfAbsent("tallyhouse.inventory.file.rest", "PT0.3S");
    Settings settings = new Settings(values::get);
    this.home = home;
    database = TestDatabase.migrated(outage.around(pool));
    AuditLog audit = new AuditLog(database, clock);
    ParkedMessages parked = new ParkedMessages(audit, clock);
    Leases leases = new Leases(database, workers, settings);
    limits = new TimeLimits(clock, stamps, settings);
    budget = new MemoryBudget(512 * MemoryBudget.MEGABYTE, workers);
    crashes = new CrashGuard(home, workers);
    lifecycle = new LoadLifecycle(parked, stamps);
    loads = new Loads(database, clock, settings);
    Syncs syncs = syncs(parked, leases, settings);
    contents = new LoadContents(database);
    decisions = new LoadDecisions(database, loads, lifecycle, audit, limits);
    HeaderRules headers = new HeaderRules(limits, stamps);
    Parking parking = new Parking(parked);
    ItemsIntake items =
        new ItemsIntake(headers, parking, (tx, itemIds) -> catalog.unknown(tx, itemIds));
    EofIntake eofs = new EofIntake(headers, parking, parked, lifecycle, clock);
    GroupIdReuse reuse = new GroupIdReuse(new Repeats(parking), lifecycle);
    MessageIntake intake = new MessageIntake(items, eofs, parking, reuse, stamps);
    inbox = new Inbox(database, workers, intake);
    senders = new SenderMessages(inbox, budget, crashes);
    serviceLoads = new ServiceLoads(intake, lifecycle, stamps);
    errors = new Errors(database);
    reprocessing =
        new Reprocessing(
            database,
            errors,
            parked,
            audit,
            clock,
            List.of(new StockReprocessor(parked, intake, items, eofs, reuse, decisions, clock)));
    AvailabilityRule rule = new AvailabilityRule(settings);
    availability = new Availability(database, rule);
    adjustments = new Adjustments(database, stamps, limits, rule, budget);
    supplies = new Supplies(database);
    export = new StockExport(database, supplies, feed, cursors);
    nodes = new NodeSettings(database, audit, limits, clock);
    history = new History(database, limits);
    folders = new StockFolders(home);
    feeds = new StockFeeds(database, audit, home);
    var registry = new FileRegistry(database, headers, lifecycle);
    files = new FileRig(this, workers, leases, registry, inbox, settings);
    uploads = files.uploads;
    leases.start(new Starting());
    syncs.start(new Starting());
    files.start();
  }

  private Syncs syncs(ParkedMessages parked, Leases leases, Settings settings) {
    Guard guard = new Guard(new MessageGuard(database, parked), settings);
    SyncPlanner planner = new SyncPlanner(workers, new DiffMemory(budget, settings), guard, home);
    var sync = new SyncLoadedInventory(workers, stamps, limits, lifecycle, planner, guard);
    var stalled = new StalledLoads(loads, lifecycle, parked);
    return new Syncs(database, workers, leases, lifecycle, sync, stalled, crashes);
  }

  public static String unique(String prefix) {
    return prefix + "-" + NAMES.incrementAndGet();
  }

  /** Delivers messages as an outside sender's persistent ones. */
  public void send(String... messages) {
    for (String message : messages) {
      send(XmlBody.of(message), true);
    }
  }

  public void send(XmlBody message, boolean persistent) {
    senders.receive(message, false, new Envelope(stamps.next(), persistent, null, null, null));
  }

  /**
   * Delivers a message under a JMS message id, which a redelivery shares with the first delivery.
   */
  public void deliver(String messageId, String message) {
    senders.receive(
        XmlBody.of(message), false, new Envelope(stamps.next(), true, messageId, null, null));
  }

  /** Sends a load of one counted message, and returns it once it rests. */
  public LoadView count(String shipNode, String attributes, String items) {
    String group = unique("G");
    send(
        StockXml.message(group, shipNode, attributes, items),
        StockXml.eof(group, "MessageCount='1'"));
    return settled(group);
  }

  /** Uploads a file, and returns its load once it rests. */
  public LoadView upload(String name, byte[] file) {
    try {
      return settled(
          uploads
              .upload(Caller.SYSTEM, name, new ByteArrayInputStream(file), file.length)
              .groupId());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public LoadView upload(String xml) {
    return upload("stock.xml", xml.getBytes(UTF_8));
  }

  public LoadView load(String group) {
    return loads.get(Caller.SYSTEM, group);
  }

  /** Waits until a load is neither receiving nor syncing. */
  public LoadView settled(String group) {
    return soon().until(() -> load(group), InventoryRig::rests);
  }

  /** A file's EOF may overtake its messages, so its load can be WAITING before all are parked. */
  private static boolean rests(LoadView load) {
    return switch (load.state()) {
      case RECEIVING, SYNCING -> false;
      case WAITING ->
          load.fileName() == null
              || load.messageCount() == null
              || load.messages() >= load.messageCount();
      default -> true;
    };
  }

  public LoadView apply(LoadView load) {
    decisions.apply(Caller.SYSTEM, load.groupId(), null, LoadDecisions.Timing.DEFAULT);
    return settled(load.groupId());
  }

  public static org.awaitility.core.ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(3))
        .atMost(Duration.ofSeconds(90));
  }

  /** Books {@code <Item>} elements as one request. */
  public List<AdjustmentResult> adjust(String... items) {
    XmlBody body = XmlBody.of("<Items>" + String.join("", items) + "</Items>");
    return adjustments.adjust(Caller.SYSTEM, AdjustmentRequest.read(body).adjustments(), _ -> {});
  }

  /**
   * A node's quantities that are not zero, by item, and after a slash by lot or other supply type.
   */
  public Map<String, Integer> stock(String shipNode) {
    Map<String, Integer> stock = new TreeMap<>();
    for (Supplies.Row row :
        InventoryRig.<Supplies.Row>all(
            paging -> supplies.list(Caller.SYSTEM, Supplies.Filter.of(shipNode, null), paging))) {
      if (row.supply().quantity() != 0) {
        assertThat(
                stock.put(
                    label(row.supply().key()),
                    Quantities.decimal(row.supply().quantity()).intValueExact()))
            .isNull();
      }
    }
    return stock;
  }

  public static String label(SupplyKey key) {
    return Stream.of(
            key.itemId(),
            key.get(SupplyField.LOT_NUMBER),
            key.supplyType().equals("ONHAND") ? null : key.supplyType())
        .filter(Objects::nonNull)
        .collect(Collectors.joining("/"));
  }

  public List<ReprocessError.View> errorsOf(String group) {
    return all(paging -> errors.list(Caller.SYSTEM, new Errors.Filter(group, null, null), paging));
  }

  public List<Difference> differences(LoadView load) {
    return all(paging ->
        contents
            .differences(Caller.SYSTEM, load.groupId(), paging)
            .map(LoadContents.DifferenceRow::difference));
  }

  public static <T> List<T> all(Function<Paging, Page<T>> list) {
    List<T> all = new ArrayList<>();
    Paging.forEach(list, all::add);
    return all;
  }

  @Override
  public void close() {
    outage.end();
    workers.stop();
    database.close();
    pool.close();
  }
}
