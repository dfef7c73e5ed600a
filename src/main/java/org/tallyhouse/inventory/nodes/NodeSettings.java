package org.tallyhouse.inventory.nodes;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.store.NodeStockTable;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Durations;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Text;

/** Shows and changes the settings of ship nodes, and retires those that have closed. */
@Service
@Exported
public class NodeSettings {
  /** A change of a node's settings. Null keeps a value, and an empty text resets it. */
  public record Values(
      @Nullable String countLag,
      @Nullable String zone,
      @Nullable String inventoryOrganizationCodes,
      @Nullable String supplyTypes,
      @Nullable String usualProductClass,
      @Nullable String safetyStock,
      @Nullable String sellable) {}

  /** A node as users see it. */
  public record View(
      String shipNode,
      String countLag,
      @Nullable String zone,
      @Nullable String inventoryOrganizationCodes,
      @Nullable String supplyTypes,
      String usualProductClass,
      BigDecimal safetyStock,
      boolean sellable,
      boolean retired) {

    static View of(ShipNode node, boolean retired) {
      return new View(
          node.name(),
          node.countLag().toString(),
          node.zone() == null ? null : node.zone().getId(),
          node.organizations(),
          node.supplyTypes(),
          node.usualClass(),
          Quantities.decimal(node.safetyStock()),
          node.sellable(),
          retired);
    }
  }

  private final Database database;
  private final AuditLog audit;
  private final TimeLimits limits;
  private final Clock clock;

  @Inject
  public NodeSettings(Database database, AuditLog audit, TimeLimits limits, Clock clock) {
    this.database = database;
    this.audit = audit;
    this.limits = limits;
    this.clock = clock;
  }

  /** The nodes in use, or the retired ones, whose name holds a text in any letter case. */
  public Page<View> list(String text, boolean retired, Paging paging) {
    String after = paging.text(0, "");
    List<ShipNode> nodes =
        database.get(tx -> {
          Set<Integer> retiredIds = NodeStockTable.retired(tx);
          return ShipNodeTable.list(tx, null, after).stream()
              .filter(node -> retiredIds.contains(node.id()) == retired)
              .filter(node -> !node.name().equals(after) && Text.holds(node.name(), text))
              .toList();
        });
    return paging.page(nodes, node -> List.of(node.name())).map(node -> View.of(node, retired));
  }

  public View get(String name) {
    return database.get(tx -> {
      ShipNode node = existing(tx, name);
      return View.of(node, NodeStockTable.read(tx, node).retired());
    });
  }

  private static ShipNode existing(Transaction tx, String name) {
    return ShipNodeTable.find(tx, name)
        .orElseThrow(() -> Refusal.notFound("There is no such ship node."));
  }

  /** Changes a node's settings. A node that is new is created, and a retired one comes back. */
  public View change(Caller caller, String name, Values change) {
    String checkedName = Refusal.required("shipNode", name, ShipNode::parseName);
    return database.get(tx ->
        StockWriter.get(
            tx,
            ShipNodeTable.findOrCreate(tx, checkedName),
            stock -> save(stock, caller, change, false)));
  }

  /** Takes an empty node out of the lists. It is left not sellable, in case stock still comes. */
  public View retire(Caller caller, String name) {
    Values closed = new Values(null, null, null, null, null, null, "N");
    return database.get(tx ->
        StockWriter.get(
            tx,
            existing(tx, name),
            stock -> {
              requireEmpty(stock);
              return save(stock, caller, closed, true);
            }));
  }

  private static void requireEmpty(StockWriter stock) {
    Supply left = SupplyTable.anyInStock(stock.tx(), stock.node()).orElse(null);
    if (left != null) {
      throw Refusal.conflict(
          "The ship node %s is not empty: the item %s has %s. First apply a complete count that lists nothing in stock."
              .formatted(
                  stock.node().name(),
                  left.key().itemId(),
                  left.quantity() == 0
                      ? "the AvailabilityType " + left.availability()
                      : Quantities.text(left.quantity())));
    }
  }

  /** Reads the node again under its lock, so that no change undoes another that came at once. */
  private View save(StockWriter stock, Caller caller, Values change, boolean retired) {
    Transaction tx = stock.tx();
    ShipNode node = changed(ShipNodeTable.get(tx, stock.node().id()), change);
    ShipNodeTable.update(tx, node);
    stock.setRetired(retired);
    audit.record(tx, caller, retired ? "retire" : "change", "ship node " + node.name());
    return View.of(node, retired);
  }

  private ShipNode changed(ShipNode node, Values change) {
    return new ShipNode(
        node.id(),
        node.name(),
        requireNonNullElse(
            value("countLag", change.countLag(), node.countLag(), this::lag), Duration.ZERO),
        value("zone", change.zone(), node.zone(), Dates::zone),
        value(
            "inventoryOrganizationCodes",
            change.inventoryOrganizationCodes(),
            node.organizations(),
            text -> Scope.parseList(SupplyField.ORGANIZATION, text)),
        value(
            "supplyTypes",
            change.supplyTypes(),
            node.supplyTypes(),
            text -> Scope.parseList(SupplyField.SUPPLY_TYPE, text)),
        requireNonNullElse(
            value(
                "usualProductClass",
                change.usualProductClass(),
                node.usualClass(),
                SupplyField.PRODUCT_CLASS::parse),
            ShipNode.DEFAULT_CLASS),
        requireNonNullElse(
            value(
                "safetyStock", change.safetyStock(), node.safetyStock(), NodeSettings::safetyStock),
            0L),
        requireNonNullElse(
            value("sellable", change.sellable(), node.sellable(), Flags::parse), true));
  }

  private static long safetyStock(String text) {
    long quantity = Quantities.parse(text);
    if (quantity < 0) {
      throw new BadValue("is below zero");
    }
    return quantity;
  }

  private Duration lag(String text) {
    Duration lag = Durations.parse(text).truncatedTo(ChronoUnit.SECONDS);
    limits.checkAge(clock.instant().minus(lag).minusSeconds(1), Instant.EPOCH);
    return lag;
  }

  private static <T> @Nullable T value(
      String name, @Nullable String text, @Nullable T before, Function<String, T> parser) {
    return text == null ? before : Refusal.parameter(name, text, parser);
  }
}
