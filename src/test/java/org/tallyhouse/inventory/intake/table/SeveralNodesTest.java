package org.tallyhouse.inventory.intake.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestTables;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;

/** A table of several ship nodes becomes a load for each. */
@Tag("database")
class SeveralNodesTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestTables tables = new TestTables(rig);
  private final String north = InventoryRig.unique("North");
  private final String south = InventoryRig.unique("South");
  private final String name = north + ".csv";

  SeveralNodesTest() {
    tables.parameters.remove("ShipNode");
  }

  private LoadView upload(String table) {
    return tables.upload(name, table.formatted(north, south).getBytes(UTF_8));
  }

  @Test
  void badRowHoldsUpOnlyItsOwnNodeAndKeepsItsLine() {
    tables.parameters.put("YantraMessageGroupID", north);
    LoadView first =
        upload(
            "Warehouse;SKU;Qty;Bin\n%1$s;A;1;x\n%2$s;A;2;x\n%1$s;B;3;x\n%2$s;B;1.200;x\nTotal;;1206;\n");

    assertThat(first.shipNode()).isEqualTo(north);
    List<LoadView> loads = tables.loadsOf(name, 2);
    assertThat(loads)
        .extracting(LoadView::groupId, LoadView::state, LoadView::unknown)
        .containsExactly(
            tuple(north + "-" + north, LoadState.APPLIED, List.of("Bin")),
            tuple(north + "-" + south, LoadState.WAITING, List.of("Bin")));
    assertThat(tables.refusal(loads.get(1))).contains("Line 5, column C (Qty)");
    assertThat(rig.stock(north)).isEqualTo(Map.of("A", 1, "B", 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              C,,3      | Line 4, column B (Warehouse): "" does not say which
              C,D,%s,3  | and the row has too many cells
              C,3 | too many cells or too few
          C,%S,3    | differ only in letter case
          """)
  void rowOfNoKnownNodeFailsTheWholeTable(String row, String cause) {
    LoadView load = upload("SKU,Warehouse,Qty\nA,%1$s,1\nB,%2$s,2\n" + row + "\n");

    assertThat(tables.refusal(load)).contains(cause);
    assertThat(tables.loadsOf(name, 1)).hasSize(1);
    assertThat(rig.stock(north)).isEmpty();
  }

  @Test
  void blankNodeAmongSeveralIsNeitherTheDefaultNorSkipped() {
    tables.useFeed("{'defaults': {'ShipNode': '%s'}, 'skipValues': ['']}".formatted(north));

    assertThat(tables.refusal(upload("Warehouse,SKU,Qty\n%1$s,A,5\n%2$s,A,1\n,B,2\n")))
        .contains("Line 4", "does not say which");
  }

  @Test
  void blankNodeInATableOfOneIsABadRow() {
    assertThat(tables.refusal(upload("SKU,Warehouse,Qty\nA,%1$s,1\nB,,2\n")))
        .contains("Line 3, column B (Warehouse)", "is blank");
  }

  @Test
  void senderMustBeAllowedAllOfItsNodes() {
    Caller limited = new Caller("limited", Role.INTEGRATION, Set.of(north));
    byte[] table = "SKU,Warehouse,Qty\nA,%s,1\nA,%s,2\n".formatted(north, south).getBytes(UTF_8);

    assertThatThrownBy(() -> tables.upload(limited, name, table))
        .hasMessageContaining("may not use the ship node " + south);
    assertThat(tables.loadsOf(name, 0)).isEmpty();
  }

  @Test
  void shopExportWithLocationsAndRowsThatAreNoStock() {
    tables.useFeed(
        "{'columns': {'Location': 'ShipNode', 'On hand (current)': 'Quantity'}, 'skipValues': ['not stocked', '']}");

    upload(
        """
        Handle,SKU,Location,Bin name,Available (not editable),On hand (current),On hand (new)
        mug,A,%1$s,,4,5,
        mug,A,%2$s,,not stocked,Not Stocked,
        gift-card,,%1$s,,0,9,
        cap,B,%2$s,not stocked,1,2,
        cap-old,B,%2$s,,1,1,
        """);

    assertThat(tables.loadsOf(name, 2))
        .extracting(LoadView::state, LoadView::skippedRows)
        .containsOnly(tuple(LoadState.APPLIED, 1L));
    assertThat(rig.stock(north)).isEqualTo(Map.of("A", 5));
    assertThat(rig.stock(south)).isEqualTo(Map.of("B", 3));
  }

  @Test
  void columnOfQuantitiesForEachNode() {
    tables.useFeed(
        "{'columns': {'Berlin': 'Quantity@%s', 'Bonn': 'quantity@%s'}, 'skipValues': ['not stocked']}"
            .formatted(north, south));

    upload("SKU,Berlin,Bonn\nA,1,not stocked\nB,2,3\n");

    assertThat(tables.loadsOf(name, 2)).extracting(LoadView::state).containsOnly(LoadState.APPLIED);
    assertThat(rig.stock(north)).isEqualTo(Map.of("A", 1, "B", 2));
    assertThat(rig.stock(south)).isEqualTo(Map.of("B", 3));
  }

  @Test
  void sterlingsSnapshotGivesItsSupplyAndNotItsDemand() {
    String snapshot =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <InventorySnapShot>
          <ShipNode ShipNode="%s" LastInventoryItemKey="">
            <Item ItemID="A" InventoryOrganizationCode="SHOP" UnitOfMeasure="EACH" InventoryItemKey="1">
              <SupplyDetails Quantity="5.00" SupplyType="ONHAND" ETA="1900-01-01T00:00:00-05:00"><Tag LotNumber="L1"/></SupplyDetails>
              <SupplyDetails Quantity="2.00" SupplyType="INTRANSIT"/>
              <DemandDetails Quantity="99.00" DemandType="ALLOCATED" ShipNode="ELSEWHERE"/>
            </Item>
            <Item ItemID="B" InventoryOrganizationCode="SHOP"><DemandDetails Quantity="1"/></Item>
          </ShipNode>
          <ShipNode ShipNode="%s"><Item ItemID="A" InventoryOrganizationCode="SHOP">
            <SupplyDetails Quantity="lots"/></Item></ShipNode>
        </InventorySnapShot>
        """
            .formatted(north, south);

    rig.count(north, StockXml.PARTIAL, StockXml.item("SHOP", "B", 5, ""));

    tables.upload(north + ".xml", snapshot.getBytes(UTF_8));

    List<LoadView> loads = tables.loadsOf(north + ".xml", 2);
    assertThat(rig.stock(north)).isEqualTo(Map.of("A/L1", 5, "A/INTRANSIT", 2));
    assertThat(tables.refusal(loads.get(1)))
        .contains("Line 12", "Quantity \"lots\" is not a number");
    assertThat(tables.refusal(tables.upload("cut.xml", snapshot.substring(0, 600).getBytes(UTF_8))))
        .contains("ends before");
  }
}
