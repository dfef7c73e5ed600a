package org.tallyhouse.inventory.stock.store;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.SupplyTable.Position;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.Listing;

/** Lists stock, by ship node and then by item. */
@Service
@Exported
public class Supplies {
  /** A supply at a ship node, and the booking time of its last change. */
  public record Row(String shipNode, Supply supply, Instant changedAt) {}

  /**
   * Which supplies to list. A null value matches all.
   *
   * @param itemPrefix what the ItemID starts with
   * @param supplyType in upper case
   * @param belowZero whether to list only the supplies whose quantity is negative
   */
  public record Filter(
      @Nullable String shipNode,
      @Nullable String itemId,
      String itemPrefix,
      @Nullable String supplyType,
      boolean belowZero) {
    public static Filter of(@Nullable String shipNode, @Nullable String itemId) {
      return new Filter(shipNode, itemId, "", null, false);
    }
  }

  private record Match(String shipNode, SupplyTable.Row stored) {}

  public static final Listing<Row> COLUMNS = columns(Row::shipNode, Row::supply);

  private final Database database;
  private final NodeQueues readers = new NodeQueues();

  @Inject
  public Supplies(Database database) {
    this.database = database;
  }

  /** A new list with the columns of a supply. */
  public static <T> Listing<T> columns(Function<T, String> shipNode, Function<T, Supply> supply) {
    return SupplyField.addColumns(
            new Listing<T>().column("ShipNode", shipNode::apply), supply.andThen(Supply::key))
        .column("AvailabilityType", row -> supply.apply(row).availability())
        .column("Quantity", row -> Quantities.decimal(supply.apply(row).quantity()));
  }

  /** The supplies that match a filter, at the nodes that the caller may see. */
  public Page<Row> list(Caller caller, Filter filter, Paging paging) {
    if (filter.shipNode() != null) {
      caller.requireShipNode(filter.shipNode());
    }
    return paging
        .page(
            readers.read(database, filter.shipNode(), tx -> find(tx, caller, filter, paging)),
            match ->
                List.of(
                    match.shipNode(),
                    match.stored().supply().key().itemId(),
                    match.stored().keyHash()))
        .map(match ->
            new Row(match.shipNode(), match.stored().supply(), match.stored().changedAt()));
  }

  private static List<Match> find(Transaction tx, Caller caller, Filter filter, Paging paging) {
    String lastNode = paging.text(0, "");
    Position start = Position.before(filter.itemPrefix());
    Position last =
        new Position(paging.text(1, filter.itemPrefix()), paging.number(2, start.keyHash()));
    List<Match> found = new ArrayList<>();
    for (ShipNode node : ShipNodeTable.list(tx, filter.shipNode(), lastNode)) {
      if (found.size() < paging.fetch() && caller.mayUse(node.name())) {
        Position after = node.name().equals(lastNode) ? last : start;
        atNode(tx, node, filter, after, paging.fetch() - found.size())
            .forEach(row -> found.add(new Match(node.name(), row)));
      }
    }
    return found;
  }

  /** The supply type has no column of its own, so this reads on until enough rows have matched. */
  private static List<SupplyTable.Row> atNode(
      Transaction tx, ShipNode node, Filter filter, Position start, int limit) {
    String type = filter.supplyType();
    int perQuery = type == null ? limit : Paging.MAX_LIMIT;
    List<SupplyTable.Row> matches = new ArrayList<>();
    Position after = start;
    while (matches.size() < limit) {
      List<SupplyTable.Row> read =
          SupplyTable.page(tx, node, filter.itemId(), filter.belowZero(), after, perQuery).stream()
              .takeWhile(row -> row.supply().key().itemId().startsWith(filter.itemPrefix()))
              .toList();
      read.stream()
          .filter(row -> type == null || row.supply().key().supplyType().equals(type))
          .limit(limit - matches.size())
          .forEach(matches::add);
      if (read.size() < perQuery) {
        break;
      }
      after = read.getLast().position();
    }
    return matches;
  }
}
