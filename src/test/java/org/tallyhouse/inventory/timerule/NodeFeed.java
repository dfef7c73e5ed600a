package org.tallyhouse.inventory.timerule;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockEvent.Adjustment;
import org.tallyhouse.inventory.StockEvent.Count;
import org.tallyhouse.inventory.StockEvent.Extent;
import org.tallyhouse.inventory.StockEvent.Fields;
import org.tallyhouse.inventory.StockEvent.Item;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.history.Change;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.nodes.NodeSettings;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.timerule.AppliedCountTable;
import org.tallyhouse.inventory.stock.timerule.CountTime;
import org.tallyhouse.inventory.timerule.Arrival.Load;
import org.tallyhouse.inventory.timerule.Arrival.Request;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.staging.StagedStock;

/** Sends arrivals to a new ship node as its senders would, and reads its stock and history. */
final class NodeFeed {
  private static final int MESSAGES = 3;

  private final InventoryRig rig;
  private final StagedStock staging;
  private final String node = InventoryRig.unique("N");

  NodeFeed(InventoryRig rig, String usualClass) {
    this.rig = rig;
    this.staging = new StagedStock(rig);
    rig.nodes.change(
        Caller.SYSTEM,
        node,
        new NodeSettings.Values(null, null, null, null, usualClass, null, null));
  }

  String name() {
    return node;
  }

  /** Returns whether the request was booked, and not refused. */
  boolean send(Request request) {
    return send(request, "");
  }

  boolean send(Request request, String availabilityType) {
    List<String> lines = new ArrayList<>();
    for (Adjustment line : request.lines()) {
      lines.add(
          "<Item ShipNode='%s' OrganizationCode='%s' ItemID='%s' Quantity='%d' %s AdjustedAt='%s' AdjustmentID='%s' AdjustmentType='%s' AvailabilityType='%s'/>"
              .formatted(
                  node,
                  line.item().organization(),
                  line.item().id(),
                  line.quantity(),
                  line.given().xml(),
                  line.time(),
                  request.id() + "-" + lines.size(),
                  line.absolute() ? "ABSOLUTE" : "ADJUSTMENT",
                  availabilityType));
    }
    try {
      rig.adjust(lines.toArray(String[]::new));
      return true;
    } catch (Refusal refusal) {
      assertThat(refusal).hasMessageFindingMatch("UnitOfMeasure|ProductClass");
      return false;
    }
  }

  /**
   * Returns the load once it rests. Over JMS a repeat has the same group id, and is no new load.
   */
  LoadView send(Load load) {
    Count count = load.count();
    return switch (load.route()) {
      case FILE -> rig.upload(StockXml.file(node, terms(load), parts(load)));
      case JMS -> sendMessages(load);
      case STAGING ->
          staging.count(count.time(), count.extent() == Extent.COMPLETE_ITEMS, rows(count));
    };
  }

  private LoadView sendMessages(Load load) {
    String group = node + "-G" + load.id();
    List<String> messages = new ArrayList<>();
    for (String part : parts(load)) {
      String sequence = " MessageSequence='" + (messages.size() + 1) + "'";
      messages.add(StockXml.message(group, node, terms(load) + sequence, part));
    }
    messages.add(StockXml.eof(group, "MessageCount='" + MESSAGES + "'"));
    Collections.shuffle(messages, new Random(load.id()));
    rig.send(messages.toArray(String[]::new));
    return rig.settled(group);
  }

  private static String terms(Load load) {
    Count count = load.count();
    return "SnapshotTime='%s' ApplyDifferences='%s' CompleteInventoryFlag='%s' CompleteItems='%s' InventoryOrganizationCodes='%s' SupplyTypes='%s'"
        .formatted(
            count.time(),
            load.apply(),
            count.extent() == Extent.COMPLETE,
            count.extent() == Extent.COMPLETE_ITEMS,
            count.organization(),
            count.supplyType());
  }

  /** Spreads the supplies over the messages. Some are in two bins, and so are listed twice. */
  private static String[] parts(Load load) {
    Random random = new Random(load.id());
    List<StringBuilder> parts = Stream.generate(StringBuilder::new).limit(MESSAGES).toList();
    for (Map.Entry<Item, Map<Fields, Integer>> listed : load.count().items().entrySet()) {
      List<String> bins = new ArrayList<>();
      listed
          .getValue()
          .forEach((supply, quantity) -> {
            for (int inBin :
                random.nextInt(6) == 0 ? List.of(1, quantity - 1) : List.of(quantity)) {
              bins.add(
                  "<Supplies><Supply Quantity='%d' %s/></Supplies>".formatted(inBin, supply.xml()));
            }
          });
      for (String bin : bins.isEmpty() ? List.of("") : bins) {
        parts
            .get(random.nextInt(MESSAGES))
            .append(
                "<Item InventoryOrganizationCode='%s' ItemID='%s'>%s</Item>"
                    .formatted(listed.getKey().organization(), listed.getKey().id(), bin));
      }
    }
    return parts.stream().map(StringBuilder::toString).toArray(String[]::new);
  }

  /** A transaction takes each key once, so two spellings of one supply are summed here. */
  private List<Map<String, String>> rows(Count count) {
    Map<String, Map<String, String>> rows = new TreeMap<>();
    for (Item item : count.items().keySet()) {
      for (Map.Entry<Fields, Integer> listed : count.items().get(item).entrySet()) {
        Fields supply = listed.getKey();
        String key =
            item
                + Item.label(field -> supply.has(field) ? supply.get(field) : field.defaultValue());
        Map<String, String> row = rows.computeIfAbsent(key, _ -> new HashMap<>());
        row.put("ShipNode", node);
        row.put(SupplyField.ITEM_ID.xmlName(), item.id());
        row.put(SupplyField.ORGANIZATION.xmlName(), item.organization());
        supply.values().forEach((field, value) -> row.put(field.xmlName(), value));
        int before = Integer.parseInt(row.getOrDefault("Quantity", "0"));
        row.put("Quantity", Integer.toString(before + listed.getValue()));
      }
    }
    return List.copyOf(rows.values());
  }

  /** The quantities that are not zero, by {@link Item#label}. */
  Map<String, Integer> stock() {
    Map<String, Integer> stock = new TreeMap<>();
    for (Supplies.Row row :
        InventoryRig.<Supplies.Row>all(
            paging -> rig.supplies.list(Caller.SYSTEM, Supplies.Filter.of(node, null), paging))) {
      assertThat(stock.put(Item.label(row.supply().key()::text), whole(row.supply().quantity())))
          .isNull();
    }
    stock.values().removeIf(quantity -> quantity == 0);
    return stock;
  }

  /** Each change starts where the one before it ended, and the last ends at the stock. */
  void checkHistory(int pageSize) {
    History.Filter filter = new History.Filter(node, null, null, null, null);
    List<Change> changes =
        InventoryRig.all(paging -> rig.history.list(filter, new Paging(pageSize, paging.after())));
    Collections.reverse(changes);
    Map<String, Integer> replayed = new TreeMap<>();
    for (Change change : changes) {
      Integer before = replayed.put(Item.label(change.key()::text), whole(change.quantity()));
      assertThat(whole(change.held()))
          .as("what was held before %s", change)
          .isEqualTo(requireNonNullElse(before, 0));
    }
    replayed.values().removeIf(quantity -> quantity == 0);
    assertThat(replayed).as("the end of the history").isEqualTo(stock());
  }

  /** In how many parts each applied load was compared; one that spilled to disk has several. */
  List<Integer> partitionsOfLoads() {
    return rig
        .database
        .get(tx ->
            AppliedCountTable.after(
                tx, ShipNodeTable.find(tx, node).orElseThrow(), CountTime.before(Instant.EPOCH)))
        .stream()
        .map(count -> count.coverage().partitions())
        .toList();
  }

  private static int whole(long quantity) {
    return Quantities.decimal(quantity).intValueExact();
  }
}
