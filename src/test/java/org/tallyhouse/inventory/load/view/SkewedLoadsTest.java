package org.tallyhouse.inventory.load.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.InventoryRig.unique;
import static org.tallyhouse.inventory.StockXml.PARTIAL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;

/** Pages and batches are bounded in bytes, however unequal their rows are. */
@Tag("database")
class SkewedLoadsTest {
  private static final int PAGE_BYTES = 2 << 20;
  private static final String LONG = "倉".repeat(100);

  private final InventoryRig rig = InventoryRig.shared();
  private final String node = unique("N");

  private static String itemWithLots(String itemId, int lots, String attributes) {
    return IntStream.range(0, lots)
        .mapToObj(lot -> "<Supply Quantity='1' LotNumber='%d'/>".formatted(lot))
        .collect(
            Collectors.joining(
                "",
                "<Item InventoryOrganizationCode='O' ItemID='%s' %s>".formatted(itemId, attributes),
                "</Item>"));
  }

  @Test
  void aFewLargeMessagesAmongManyEmptyOnesArePagedByTheirOwnSizes() {
    String attributes = "Segment='%s' BatchNo='%1$s' RevisionNo='%1$s'".formatted(LONG);
    String[] messages =
        IntStream.range(0, 1000)
            .mapToObj(i -> i < 4 ? itemWithLots("I" + i, 900, attributes) : "")
            .toArray(String[]::new);

    LoadView load = rig.upload(StockXml.file(node, PARTIAL, messages));

    assertThat(load)
        .extracting(LoadView::state, LoadView::differences)
        .containsExactly(LoadState.APPLIED, 3600L);
    Load stored = rig.database.get(tx -> LoadTable.find(tx, load.groupId())).orElseThrow();
    assertThat(stored.progress().chunks()).isEqualTo(2);
    Set<String> keys = new HashSet<>();
    for (String after = ""; after != null; ) {
      String key = after;
      Page<StagedMessageTable.Row> page =
          rig.database.get(tx -> StagedMessageTable.after(tx, stored, key));
      assertThat(page.items().stream().mapToInt(row -> row.content().length).sum())
          .isLessThanOrEqualTo(PAGE_BYTES);
      assertThat(page.items()).allMatch(row -> keys.add(row.key()));
      after = page.next();
    }
    assertThat(keys).as("the messages and the EOF").hasSize(1001);
  }

  @Test
  void stagedItemsWithManyLotsComeInShortPagesThatLeaveNoneOut() {
    String items =
        itemWithLots("A", 10_000, "") + itemWithLots("B", 12_000, "") + itemWithLots("C", 1, "");
    LoadView load =
        rig.upload(StockXml.file(node, "ApplyDifferences='N' CompleteItems='Y'", items));

    List<List<String>> pages = new ArrayList<>();
    String after = null;
    do {
      Page<LoadContents.StagedItem> page =
          rig.contents.items(Caller.SYSTEM, load.groupId(), "", Paging.of(100, after));
      pages.add(page.map(item -> item.key().itemId() + item.supplies().size()).items());
      after = page.next();
    } while (after != null);

    assertThat(pages).containsExactly(List.of("A10000"), List.of("B10000"), List.of("B2000", "C1"));
    assertThat(load.differences()).isEqualTo(22_001);
  }

  @Test
  void errorsWithManyProblemsComeInShortPagesThatLeaveNoneOut() {
    String bad =
        IntStream.range(0, 100)
            .mapToObj(i -> StockXml.item("I" + i, "x".repeat(60)))
            .collect(Collectors.joining());
    LoadView load =
        rig.upload(
            StockXml.file(node, PARTIAL, Collections.nCopies(130, bad).toArray(String[]::new)));

    Page<ReprocessError.View> first =
        rig.errors.list(
            Caller.SYSTEM, new Errors.Filter(load.groupId(), null, null), Paging.of(1000, null));

    assertThat(first.items()).hasSizeBetween(50, 129);
    assertThat(rig.errorsOf(load.groupId()))
        .extracting(ReprocessError.View::id)
        .as("the messages and the EOF")
        .hasSize(131)
        .doesNotHaveDuplicates();
  }
}
