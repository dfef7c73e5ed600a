package org.tallyhouse.inventory.stock.node;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Durations;
import org.tallyhouse.platform.values.Text;

/** Shows and changes the settings of ship nodes. */
@Service
@Exported
public class NodeSettings {
  /** A node's settings as text. In a change, null keeps a value and an empty text resets it. */
  public record Values(
      @Nullable String shipNode,
      @Nullable String countLag,
      @Nullable String zone,
      @Nullable String inventoryOrganizationCodes,
      @Nullable String supplyTypes,
      @Nullable String usualProductClass) {

    static Values of(ShipNode node) {
      return new Values(
          node.name(),
          node.countLag().toString(),
          node.zone() == null ? null : node.zone().getId(),
          node.organizations(),
          node.supplyTypes(),
          node.usualClass());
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

  /** The nodes whose name holds a text, in any letter case. */
  public Page<Values> list(String text, Paging paging) {
    String after = paging.text(0, "");
    List<ShipNode> nodes =
        database.get(tx -> ShipNodeTable.list(tx, null, after)).stream()
            .filter(node -> !node.name().equals(after) && Text.holds(node.name(), text))
            .toList();
    return paging.page(nodes, node -> List.of(node.name())).map(Values::of);
  }

  public Values get(String name) {
    return database
        .get(tx -> ShipNodeTable.find(tx, name))
        .map(Values::of)
        .orElseThrow(() -> Refusal.notFound("There is no such ship node."));
  }

  public Values change(Caller caller, String name, Values change) {
    String checkedName = Refusal.required("shipNode", name, ShipNode::parseName);
    return database.get(
        tx -> {
          ShipNode node = changed(ShipNodeTable.findOrCreate(tx, checkedName), change);
          ShipNodeTable.update(tx, node);
          audit.record(tx, caller, "change", "ship node " + node.name());
          return Values.of(node);
        });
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
            ShipNode.DEFAULT_CLASS));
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
