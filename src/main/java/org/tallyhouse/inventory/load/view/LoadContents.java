package org.tallyhouse.inventory.load.view;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.PageBuilder;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.Listing;

/** Lists a load's staged items and its differences one by one, although both are stored packed. */
@Service
@Exported
public class LoadContents {
  /** The heap for a page of staged items, and for the largest message that it can come from. */
  public static final int ITEMS_HEAP_MEGABYTES = 80;

  /** What a supply adds to a page besides its key, which is mostly the names of its fields. */
  private static final int SUPPLY_BYTES = 200;

  private static final Listing<Supply> SUPPLY =
      SupplyField.addColumns(new Listing<Supply>(), Supply::key)
          .column("AvailabilityType", Supply::availability)
          .column("Quantity", supply -> Quantities.decimal(supply.quantity()));

  public static final Listing<DifferenceRow> DIFFERENCE_COLUMNS =
      SupplyField.addColumns(new Listing<DifferenceRow>(), row -> row.difference().key())
          .column("Held", row -> Quantities.decimal(row.difference().held()))
          .column("Counted", row -> Quantities.decimal(row.difference().counted()))
          .column("New", row -> Quantities.decimal(row.difference().quantity()))
          .column("Listed", row -> row.difference().listed())
          .column("HeldAvailabilityType", row -> row.difference().heldAvailability())
          .column("AvailabilityType", row -> row.difference().availability())
          .column("ReasonCode", DifferenceRow::reasonCode)
          .column("ReasonText", DifferenceRow::reasonText);

  /** A staged {@code <Item>}. Its key is that of its first supply, if it has one. */
  public record StagedItem(@Nullable Long messageSequence, SupplyKey key, List<Supply> supplies) {
    public ItemView view() {
      return new ItemView(
          messageSequence,
          key.itemId(),
          key.organization(),
          key.get(SupplyField.PRODUCT_CLASS),
          key.get(SupplyField.UNIT_OF_MEASURE),
          supplies.stream().map(SUPPLY::json).toList());
    }
  }

  /** A staged item as the API shows it. */
  public record ItemView(
      @Nullable Long messageSequence,
      String itemId,
      String inventoryOrganizationCode,
      @Nullable String productClass,
      @Nullable String unitOfMeasure,
      List<Map<String, @Nullable Object>> supplies) {}

  /** A difference with its load's reason. */
  public record DifferenceRow(
      Difference difference, @Nullable String reasonCode, @Nullable String reasonText) {}

  /** An entry of a packed row, with the cursor that leads to the next one. */
  private record Placed<T>(T entry, List<?> next) {}

  private final Database database;

  @Inject
  public LoadContents(Database database) {
    this.database = database;
  }

  /**
   * The staged items whose id starts with a text. An item with very many supplies is listed several
   * times, each time with some of them.
   */
  public Page<StagedItem> items(Caller caller, String groupId, String itemPrefix, Paging paging) {
    return database.get(tx -> items(tx, Loads.visible(tx, caller, groupId), itemPrefix, paging));
  }

  /**
   * The cursor has two parts: the key of the last message that is wholly listed, and how many items
   * of the next one have been passed.
   */
  private static Page<StagedItem> items(
      Transaction tx, Load load, String itemPrefix, Paging paging) {
    PageBuilder<Placed<StagedItem>> page = new PageBuilder<>(paging.limit());
    String before = paging.text(0, "");
    long skip = Math.max(0, paging.number(1, 0));
    Page<StagedMessageTable.Row> rows;
    do {
      rows = StagedMessageTable.after(tx, load, before);
      for (StagedMessageTable.Row row : rows.items()) {
        if (row.kind() == StagedMessageTable.Kind.ITEMS && !page.isFull()) {
          offerItems(row, before, skip, itemPrefix, page);
        }
        before = row.key();
        skip = 0;
      }
    } while (rows.next() != null && !page.isFull());
    return page.build(Placed::next).map(Placed::entry);
  }

  private static void offerItems(
      StagedMessageTable.Row row,
      String before,
      long skip,
      String itemPrefix,
      PageBuilder<Placed<StagedItem>> page) {
    Long sequence = StagedMessageTable.sequence(row.key());
    AtomicLong passed = new AtomicLong();
    ItemBlock.forEachPiece(
        row.content(),
        (item, _) -> {
          if (passed.incrementAndGet() > skip && item.key().itemId().startsWith(itemPrefix)) {
            page.offer(
                new Placed<>(
                    new StagedItem(sequence, item.key(), item.supplies()),
                    List.of(before, passed.get())),
                item.supplies().stream()
                    .mapToLong(supply -> SUPPLY_BYTES + supply.key().bytes().length)
                    .sum());
          }
        });
  }

  public Page<DifferenceRow> differences(Caller caller, String groupId, Paging paging) {
    return database.get(tx -> differences(tx, caller, groupId, paging));
  }

  /** The same within a running transaction. */
  public Page<DifferenceRow> differences(
      Transaction tx, Caller caller, String groupId, Paging paging) {
    Load load = Loads.visible(tx, caller, groupId);
    Header header = load.options().header();
    List<Placed<DifferenceRow>> found = new ArrayList<>();
    long skip = Math.max(0, paging.number(1, 0));
    for (int number = (int) paging.number(0, 0);
        found.size() < paging.fetch() && number < load.progress().chunks();
        number++) {
      List<Difference> chunk = DifferenceTable.read(tx, load.id(), number);
      for (long i = skip; i < chunk.size() && found.size() < paging.fetch(); i++) {
        DifferenceRow row =
            new DifferenceRow(chunk.get((int) i), header.reasonCode(), header.reasonText());
        found.add(new Placed<>(row, List.of(number, i + 1)));
      }
      skip = 0;
    }
    return paging.page(found, Placed::next).map(Placed::entry);
  }
}
