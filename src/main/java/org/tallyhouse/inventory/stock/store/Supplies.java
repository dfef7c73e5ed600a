package org.tallyhouse.inventory.stock.store;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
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
  /** A supply at a ship node. */
  public record Row(String shipNode, Supply supply) {}

  /** Which supplies to list. A null value matches all, and the supply type is in upper case. */
  public record Filter(
      @Nullable String shipNode, @Nullable String itemId, @Nullable String supplyType) {}

  public static final Listing<Row> COLUMNS =
      SupplyField.addColumns(
              new Listing<Row>().column("ShipNode", Row::shipNode), row -> row.supply().key())
          .column("AvailabilityType", row -> row.supply().availability())
          .column("Quantity", row -> Quantities.decimal(row.supply().quantity()));

  private final Database database;

  @Inject
  public Supplies(Database database) {
    this.database = database;
  }

  /** The supplies that the caller may see. A null filter matches all. */
  public Page<Row> list(
      Caller caller, @Nullable String shipNode, @Nullable String itemId, Paging paging) {
    return database.get(tx -> list(tx, caller, shipNode, itemId, paging));
  }

  /** The same within a transaction that is already running. */
  public Page<Row> list(
      Transaction tx,
      Caller caller,
      @Nullable String shipNode,
      @Nullable String itemId,
      Paging paging) {
    return list(
        tx,
        caller,
        shipNode,
        paging,
        (node, after, rows) -> SupplyTable.page(tx, node, itemId, after, rows));
  }

  /** The supplies that match a filter, of those that the caller may see. */
  public Page<Row> list(Caller caller, Filter filter, Paging paging) {
    String type = filter.supplyType();
    if (type == null) {
      return list(caller, filter.shipNode(), filter.itemId(), paging);
    }
    return database.get(
        tx ->
            list(
                tx,
                caller,
                filter.shipNode(),
                paging,
                (node, after, rows) -> pageOfType(tx, node, filter.itemId(), type, after, rows)));
  }

  /** The supply type has no column of its own, so this reads on until enough rows have matched. */
  private static List<Supply> pageOfType(
      Transaction tx,
      ShipNode node,
      @Nullable String itemId,
      String type,
      SupplyTable.Position after,
      int rows) {
    List<Supply> matches = new ArrayList<>();
    SupplyTable.Position position = after;
    while (matches.size() < rows) {
      List<Supply> read = SupplyTable.page(tx, node, itemId, position, Paging.MAX_LIMIT);
      read.stream()
          .filter(supply -> supply.key().supplyType().equals(type))
          .limit(rows - matches.size())
          .forEach(matches::add);
      if (read.size() < Paging.MAX_LIMIT) {
        break;
      }
      position = SupplyTable.Position.after(read.get(read.size() - 1).key());
    }
    return matches;
  }

  /**
   * The supplies of the items whose id starts with a text.
   *
   * @param belowZero whether to list only those with a negative quantity
   */
  public Page<Row> startingWith(
      Caller caller, @Nullable String shipNode, String prefix, boolean belowZero, Paging paging) {
    return database.get(
        tx ->
            list(
                tx,
                caller,
                shipNode,
                paging,
                (node, after, rows) -> {
                  SupplyTable.Position from =
                      after.equals(SupplyTable.Position.START)
                          ? SupplyTable.Position.before(prefix)
                          : after;
                  List<Supply> read =
                      belowZero
                          ? SupplyTable.belowZero(tx, node, from, rows)
                          : SupplyTable.page(tx, node, null, from, rows);
                  return read.stream()
                      .takeWhile(supply -> supply.key().itemId().startsWith(prefix))
                      .toList();
                }));
  }

  private interface NodeReader {
    List<Supply> read(ShipNode node, SupplyTable.Position after, int rows);
  }

  private static Page<Row> list(
      Transaction tx, Caller caller, @Nullable String shipNode, Paging paging, NodeReader reader) {
    if (shipNode != null) {
      caller.requireShipNode(shipNode);
    }
    String lastNode = paging.text(0, "");
    SupplyTable.Position last =
        new SupplyTable.Position(paging.text(1, ""), paging.number(2, Long.MIN_VALUE));
    List<Row> rows = new ArrayList<>();
    for (ShipNode node : ShipNodeTable.list(tx, shipNode, lastNode)) {
      if (rows.size() < paging.fetch() && caller.mayUse(node.name())) {
        SupplyTable.Position after =
            node.name().equals(lastNode) ? last : SupplyTable.Position.START;
        reader
            .read(node, after, paging.fetch() - rows.size())
            .forEach(supply -> rows.add(new Row(node.name(), supply)));
      }
    }
    return paging.page(
        rows,
        row ->
            List.of(row.shipNode(), row.supply().key().itemId(), row.supply().key().id().high()));
  }
}
