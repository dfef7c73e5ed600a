package org.tallyhouse.inventory.intake.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestSender;
import org.tallyhouse.inventory.TestTables;
import org.tallyhouse.inventory.intake.file.StrayFiles;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.xml.XmlBody;

@Tag("database")
class StockFeedsTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestTables tables = new TestTables(rig);
  private final String node = tables.node.name;

  private void drop(String folder, String name, String content) throws IOException {
    Files.writeString(rig.home.folder(StockFeeds.folderOf(folder)).resolve(name), content);
  }

  private String defaults() {
    return "'defaults': {'shipNode': '%s', 'Organization': 'ACME', 'ApplyDifferences': 'Y'}"
        .formatted(node);
  }

  @Test
  void fileInAFeedsFolderIsReadByItAndHasItsUsersRights() throws IOException {
    TestSender user = new TestSender(rig);
    user.limitTo(node);
    tables.useFeed(
        "{'user': '%s', %s, 'decimalMark': ',', 'dateOrder': 'DMY'}"
            .formatted(user.name, defaults()));

    drop(
        node,
        node + ".csv",
        "SKU;Qty;ETA;Warehouse\nA;1.200;01/02/2027;%1$s\nB;1;;%1$s-other\n".formatted(node));

    assertThat(tables.loadsOf(node + ".csv", 2))
        .extracting(LoadView::feed, LoadView::sentBy, LoadView::state, LoadView::reason)
        .containsExactly(
            tuple(node, user.name, LoadState.APPLIED, null),
            tuple(
                node,
                user.name,
                LoadState.FAILED,
                "The user %s may not use the ship node %s-other.".formatted(user.name, node)));
    assertThat(tables.node.stock()).containsExactly("2027-02-01=1200");
  }

  @Test
  void notationHoldsInXmlAndInItsParkedMessages() {
    tables.useFeed("{'decimalMark': ',', 'dateOrder': 'MDY', 'encoding': 'windows-1252'}");
    String xml =
        "<Inventory ShipByDate='01/02/2027'><Items><Item ItemID='É'><Supply Quantity='1.200'/></Item></Items><Items><Item ItemID='B'><Supply Quantity='2.5'/></Item></Items></Inventory>";
    LoadView load = tables.upload("count.xml", xml.getBytes(ISO_8859_1));
    assertThat(tables.refusal(load))
        .contains("\"2.5\" is not a number with the decimal mark \",\"");

    long error = tables.errorsOf(load).getFirst().id();
    rig.reprocessing.edit(
        Caller.SYSTEM,
        error,
        XmlBody.of(rig.errors.message(Caller.SYSTEM, error, null).text().replace("2.5", "2.500")));
    rig.reprocessing.reprocess(Caller.SYSTEM, error);

    assertThat(tables.stockAfter(rig.settled(load.groupId())))
        .containsExactly("B:2027-01-02=2500", "É:2027-01-02=1200");
  }

  @Test
  void xmlWinsOverDefaultsAndGivesWayToParameters() {
    tables.useFeed(
        "{'defaults': {'InventoryOrganizationCode': 'FEED', 'ProductClass': 'GOOD', 'ApplyDifferences': 'N'}}");
    tables.parameters.remove("InventoryOrganizationCode");
    String xml =
        "<Inventory OrganizationCode='ACME' applydifferences='N' %s><Item ItemID='A'><Supply Quantity='1'/></Item></Inventory>";

    assertThat(tables.stockAfter(tables.upload("count.xml", xml.formatted("").getBytes(UTF_8))))
        .containsExactly("GOOD=1");
    assertThat(
            tables.refusal(
                tables.upload("count.xml", xml.formatted("ShipNode='X'").getBytes(UTF_8))))
        .contains("names the ship node X");
  }

  @Test
  void uploadToAFeedNeedsItsUserOrAnOperatorAndKeepsItsLimits() {
    TestSender user = new TestSender(rig);
    user.limitTo("ELSEWHERE");
    tables.useFeed("{'user': '%s'}".formatted(user.name));
    byte[] table = "SKU,Qty\nA,1\n".getBytes(UTF_8);

    assertThatThrownBy(() -> tables.upload(new TestSender(rig).caller, "a.csv", table))
        .hasMessageContaining("There is no feed");
    assertThatThrownBy(() -> tables.upload("a.csv", table))
        .hasMessageContaining("may not use the ship node " + node);
  }

  @Test
  void fileInAFolderThatIsNoFeedIsReportedAndWaits() throws IOException {
    drop(node, node + ".csv", "SKU,Qty\nA,1\n");
    drop(node + "/old", "last.csv", "SKU,Qty\nA,9\n");
    var waiting = new StrayFiles.Folder(node, 1, node + ".csv");
    var nested = new StrayFiles.Folder(node + "/old", 1, "last.csv");
    InventoryRig.soon().until(() -> rig.files.strays.list().containsAll(List.of(waiting, nested)));
    Instant before = Instant.now();

    tables.useFeed("{" + defaults() + "}");

    LoadView load = tables.loadsOf(node + ".csv", 1).getFirst();
    assertThat(tables.stockAfter(load)).containsExactly("=1");
    assertThat(load.snapshotTime()).as("it is dated by its arrival").isBefore(before);
    InventoryRig.soon().until(() -> !rig.files.strays.list().contains(waiting));
    assertThat(rig.files.strays.list()).contains(nested);
  }

  @Test
  void columnThatAFeedNamesMustBeThere() {
    tables.useFeed(
        "{'columns': {'Charge': 'LotNumber', 'Status': 'SkipIf', 'Unit': 'Ignore'}, 'skipValues': ['void']}");

    assertThat(tables.refusal(tables.upload("SKU,Qty,Status\nA,1,\n")))
        .contains("takes LotNumber from the column \"Charge\"");
    assertThat(tables.stockAfter("SKU,Qty,Status,Charge,Unit\nA,1,,L1,Shoes\nB,2,VOID,L1,Shoes\n"))
        .containsExactly("L1=1");
  }

  @Test
  void knownHeadingDoesNotStandInForOneThatTheFeedNames() {
    tables.useFeed("{'columns': {'Available': 'Quantity'}}");

    assertThat(tables.refusal(tables.upload("SKU,Free stock,Qty\nA,5,50\n")))
        .contains("takes Quantity from the column \"Available\"");
  }

  @Test
  void skipValueOfAStatusSkipsNoQuantityOrLot() {
    tables.stockAfter("SKU,Qty\nA,5\nB,5\n");
    tables.useFeed("{'columns': {'status': 'SkipIf'}, 'skipValues': ['0', '-']}");

    assertThat(tables.stockAfter("sku,status,quantity,lot\nA,1,0,\nB,0,9,\nC,1,2,-\n"))
        .containsExactly("B:=5", "C:-=2");
  }

  @Test
  void changeKeepsWhatItDoesNotNameAndClearsWhatIsEmpty() {
    tables.useFeed("{'encoding': 'cp1252', 'dateOrder': 'dd/mm/yyyy', 'skipValues': ['x']}");

    assertThat(tables.useFeed("{'encoding': ''}"))
        .isEqualTo(
            new StockFeed(node, null, Map.of(), Map.of(), null, "DMY", null, List.of("x"), null))
        .isEqualTo(rig.feeds.get(node));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'user': 'nobody'}                          | There is no user nobody
          {'defaults': {'Colour': 'red'}}             | "Colour" is not an attribute
          {'defaults': {'ApplyDifferences': 'maybe'}} | must be Y or N
          {'defaults': {'SnapshotTime': '2027-01-01'}} | cannot be the same for all files
          {'columns': {'A': 'Amount'}}                | "Amount" is not an attribute
          {'decimalMark': ';'}                        | must be a point or a comma
          {'dateOrder': 'YDM'}                        | is not one of DMY, MDY, YMD
          {'encoding': 'ansi'}                        | is not an encoding
          """)
  void badSettingIsRefused(String json, String cause) {
    assertThatThrownBy(() -> tables.useFeed(json))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"..", "a/b", ".hidden", "a."})
  void nameMustSuitAFolder(String name) {
    assertThatThrownBy(() -> rig.feeds.put(Caller.SYSTEM, name, StockFeed.EMPTY))
        .hasMessageContaining("must be up to 60");
  }
}
