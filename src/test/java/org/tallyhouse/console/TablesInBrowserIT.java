package org.tallyhouse.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.testing.ServerTest;

/** Setting up feeds, uploading tables and mending their rows, in Chromium. */
@Tag("external")
class TablesInBrowserIT extends ServerTest {
  private static final String MARKUP = "<b>\"#{7*7}\"</b>";
  private static Browser browser;

  private final StockClient stock = new StockClient(server());
  private final String name = unique("table");
  @TempDir private Path folder;

  @BeforeEach
  void logIn() {
    if (browser == null) {
      browser = new Browser(server().http()).logIn("admin", server().secret("admin-password"));
    }
  }

  @AfterAll
  static void close() {
    if (browser != null) {
      browser.close();
    }
  }

  private Path file(String ending, String text, Charset charset) throws IOException {
    return Files.writeString(folder.resolve(name + ending), text, charset);
  }

  private JsonObject feed() {
    return admin().json("/inventory/feeds/" + name);
  }

  private Map<String, String> texts(String setting) {
    JsonObject values = feed().getJsonObject(setting);
    return values.keySet().stream().collect(Collectors.toMap(key -> key, values::getString));
  }

  private void picture(String title) throws IOException {
    browser.display(390, 1400, "dark");
    browser.screenshot(Path.of("target/screenshots/phone", title + ".png"));
    assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    browser.display(1280, 1400, "light");
    browser.screenshot(Path.of("target/screenshots", title + ".png"));
  }

  @Test
  void strayFilesWithForeignHeadingsAndAnOldEncodingGetTheirFeed() throws IOException {
    Path sample =
        file(
            ".csv",
            """
            Art.-Nr.;Stück;MHD;Notiz
            Tür-1;1.200;01/02/2027;%s
            Tür-2;ausgelistet;;
            Tür-3;;;
            """
                .formatted(MARKUP),
            Charset.forName("windows-1252"));
    Path dropped = Files.createDirectories(server().home().resolve("inventory/in/" + name));
    Files.copy(sample, dropped.resolve(name + ".csv"));

    browser.reloadsUntil("overview", "1 file in inventory/in/" + name);
    browser.follow("1 file in inventory/in/" + name).field("Sample").sendKeys(sample.toString());
    browser.follow("Preview").sees("name its encoding").type("Encoding", "klingon");
    browser.follow("Preview").sees("is not an encoding").type("Encoding", "cp1252");
    browser
        .follow("Preview")
        .sees("The table has no ItemID column", "Stück", MARKUP)
        .choose("Read Art.-Nr. as", "ItemID")
        .choose("Read Stück as", "Quantity")
        .choose("Read MHD as", "ShipByDate")
        .type("Ship node", name)
        .type("Organization", "SHOP")
        .follow("Preview")
        .sees("Line 2, column B (Stück)", "Line 3, column B (Stück)");
    picture("feed-with-problems");
    browser
        .choose("Decimal mark", "Comma")
        .choose("Date order", "Day")
        .choose("Apply", "Yes")
        .choose("Blank cells", "Skip")
        .type("Skip values", "ausgelistet")
        .follow("Preview")
        .sees("1200 of Tür-1 at " + name, "ShipByDate 2027-02-01");
    assertThat(browser.text(".preview"))
        .doesNotContain("Error")
        .containsSubsequence("Skipped", "Skipped");
    assertThat(admin().get("/inventory/feeds/" + name).status()).isEqualTo(404);

    browser.follow("Save").sees("has been saved", dropped.toString(), "1200 of Tür-1");
    picture("feed-with-sample");
    assertThat(feed().getJsonArray("skipValues").toString()).isEqualTo("[\"ausgelistet\",\"\"]");
    assertThat(feed().getString("encoding")).isEqualTo("windows-1252");

    browser.follow("Upload a file").field("File").sendKeys(sample.toString());
    browser.follow("Upload").sees("Applied", "Feed\n" + name, "Skipped rows\n2");
    assertThat(stock.stock(name)).isEqualTo(Map.of("Tür-1", 1200));

    browser.follow(name).click("Delete…").follow("Delete the feed").sees("has been deleted");
    Files.deleteIfExists(dropped.resolve(name + ".csv"));
    assertThat(admin().get("/inventory/feeds/" + name).status()).isEqualTo(404);
  }

  @Test
  void aColumnForEachLocationMakesALoadForEach() throws IOException {
    Path table = file(".csv", "SKU,%s-A,Süd\nTEA,3,4\n".formatted(name), UTF_8);
    browser.open("feeds").follow("New feed").type("Name", name).type("Organization", "SHOP");
    browser.field("Sample").sendKeys(table.toString());
    browser
        .follow("Preview")
        .choose("Read " + name + "-A as", "Quantity at")
        .choose("Read Süd as", "Quantity at")
        .type("Ship node of Süd", name + "-B")
        .follow("Save")
        .sees("3 of TEA at " + name + "-A");

    browser.open("upload").choose("Feed", name).choose("Apply", "Yes");
    browser.field("File").sendKeys(table.toString());
    picture("upload-to-feed");
    browser.doubleClick("Upload").sees("a load for each", name + "-A", name + "-B");

    assertThat(admin().list("/inventory/loads?fileName=" + name + ".csv"))
        .hasSize(2)
        .allMatch(
            load -> stock.settled(load.getString("groupId")).getString("state").equals("APPLIED"));
    assertThat(stock.stock(name + "-B")).isEqualTo(Map.of("TEA", 4));
  }

  @Test
  void aWorkbookIsPreviewed() {
    Path workbook = Path.of("src/test/resources/cases/tables/same/workbook.xlsx").toAbsolutePath();
    browser.open("feed").type("Ship node", name).type("Organization", "ACME");
    browser.field("Sample").sendKeys(workbook.toString());
    browser.follow("Preview").sees("of 00417 at " + name);
    browser.type("Sheet", "Other").follow("Preview").sees("has no sheet \"Other\"");
  }

  @Test
  void theWidestSampleFitsTheForm() throws IOException {
    String headings =
        IntStream.range(0, 300).mapToObj(i -> "H" + i).collect(Collectors.joining("\t"));
    Path table = file(".tsv", headings + "\nTEA" + "\t5".repeat(299) + "\n", UTF_8);
    browser.open("feed").type("Ship node", name).type("Organization", "SHOP");
    browser.field("Sample").sendKeys(table.toString());
    browser.follow("Preview").choose("Read H0 as", "ItemID").choose("Read H299 as", "Quantity");

    assertThat(browser.follow("Preview").text(".preview td.wide")).startsWith("5 of TEA");
  }

  @Test
  void anOldFeedFormUndoesNoNewerChange() {
    String path = "/inventory/feeds/" + name;
    admin()
        .put(
            path,
            "{\"defaults\": {\"ShipNode\": \"A\", \"ApplyDifferences\": \"yes\"}, \"columns\": {\"Art\": \"ItemID\", \"Old\": \"SkipIf\"}}")
        .ok();
    browser.open("feed?id=" + name);
    admin()
        .put(
            path,
            """
            {"defaults": {"ShipNode": "B", "ApplyDifferences": "N", "ReasonCode": "COUNT"}, "sheet": "Theirs",
             "columns": {"Art": "LotNumber", "Old": "SkipIf", "Menge": "Quantity"}}
            """)
        .ok();

    browser
        .type("Organization", "SHOP")
        .type("Sheet", "Mine")
        .choose("Read Old as", "Not read")
        .type("Another heading", "Nr")
        .choose("Read another heading as", "ItemID")
        .follow("Save")
        .sees("sheet is now \"Theirs\"");
    assertThat(feed().getString("sheet")).isEqualTo("Theirs");

    browser.follow("Save").sees("has been saved");
    assertThat(feed().getString("sheet")).isEqualTo("Mine");
    assertThat(texts("defaults"))
        .isEqualTo(
            Map.of(
                "ApplyDifferences",
                "N",
                "InventoryOrganizationCode",
                "SHOP",
                "ReasonCode",
                "COUNT",
                "ShipNode",
                "B"));
    assertThat(texts("columns"))
        .isEqualTo(Map.of("Art", "LotNumber", "Menge", "Quantity", "Nr", "ItemID"));

    browser.open("feed").type("Name", name).follow("Save").sees("There is a feed " + name);
  }

  @Test
  void aFeedFormThatIsSentTwiceActsOnce() {
    browser.open("feed").type("Name", name).type("Encoding", "cp1252");
    browser.script(
        """
        const save = document.querySelector('[value=Save]');
        return fetch('feed', {method: 'POST', body: new FormData(save.form, save)}).then(() => true);
        """);
    assertThat(feed().getString("encoding")).isEqualTo("windows-1252");

    browser.follow("Save").sees("has been saved");

    assertThat(admin().list("/audit?subject=feed%20" + name)).hasSize(1);
  }

  /** Uploads a table that has bad rows, and opens the newest of its errors. */
  private void uploadAndOpenError(String table) throws IOException {
    browser.open("upload").type("Ship node", name).type("Organization", "SHOP");
    browser.field("File").sendKeys(file(".csv", table, UTF_8).toString());
    browser.choose("Apply", "Yes").follow("Upload").sees("Waiting");
    openError();
  }

  private void openError() {
    browser.follow("Open its errors").follow("Items ");
  }

  @Test
  void badRowsAreMendedAndRemovedAsRows() throws IOException {
    uploadAndOpenError(
        """
        SKU,Qty,Note,Bin
        GOOD,1,,
        GONE,none,,
        WIDE,1,200,shelf,
        TYPO,1O,"two
        lines",%s
        """
            .formatted(MARKUP));
    browser.sees("Rows from the table", "Line 5, column B (Qty)");
    assertThat(browser.field("Line 5, column B").getDomAttribute("aria-invalid")).isEqualTo("true");
    assertThat(browser.count("[aria-invalid=true]")).isOne();
    picture("error-in-a-row");
    browser
        .type("Line 5, column B", "ten")
        .follow("Save and reprocess")
        .sees("still have problems");
    assertThat(browser.field("Line 5, column C").getDomProperty("value")).isEqualTo("two\nlines");
    assertThat(browser.field("Line 5, column D").getDomProperty("value")).isEqualTo(MARKUP);
    browser.type("Line 5, column B", "10").follow("Save and reprocess").sees("is fixed");

    // Its fifth cell is blank, and dropping that unasked would make the quantity 1.
    openError();
    browser.sees("The row has 5 cells").follow("Save and reprocess").sees("The row has 5 cells");
    picture("error-with-too-many-cells");
    browser.field("Take out line 4, column C").click();
    assertThat(browser.field("Line 4, column C").getDomProperty("value")).isEqualTo("shelf");
    browser.type("Line 4, column B", "1200").follow("Save and reprocess").sees("is fixed");

    openError();
    browser.field("Remove line 3").click();
    browser.follow("Save and reprocess").sees("is fixed", "Applied");
    assertThat(stock.stock(name)).isEqualTo(Map.of("GOOD", 1, "WIDE", 1200, "TYPO", 10));
  }

  @Test
  void anOldGridIsWarnedAndKeepsWhatWasTyped() throws IOException {
    uploadAndOpenError("SKU,Qty\nTEA,x\n");
    browser.follow("Show as text").sees("These rows are CSV").follow("Show as a grid");
    String error = "/errors/" + browser.text("h1").replace("Error ", "");
    admin().put(error + "/message", "File line,SKU,Qty\n2,TEA,5\n").ok();

    browser.type("Line 2, column B", "7").follow("Save and reprocess").sees("in the meantime");
    browser.follow("Save and reprocess").sees("is fixed", "Applied");

    assertThat(stock.stock(name)).isEqualTo(Map.of("TEA", 7));
    browser.open("error?id=" + error.replace("/errors/", "")).sees("Fixed", "TEA 7");
  }

  /** The first hundred bad rows of a table are an error each, and the next thousand are one. */
  private static String manyBadRows(int columns) {
    return IntStream.range(0, 1100)
        .mapToObj(i -> "I" + i + ",x" + ",note".repeat(columns - 2) + "\n")
        .collect(Collectors.joining("", "SKU,Qty" + ",Note".repeat(columns - 2) + "\n", ""));
  }

  private void cancelLoad() {
    String groupId = stock.settledFile(name + ".csv").getString("groupId");
    admin().post("/inventory/loads/" + groupId + "/cancel").ok();
  }

  @Test
  void aThousandRowsFitTheGrid() throws IOException {
    uploadAndOpenError(manyBadRows(5));
    assertThat(browser.count("[aria-invalid=true]")).isEqualTo(1000);

    browser.type("Line 1101, column B", "7").follow("Save and reprocess").sees("999 problems");
    cancelLoad();
  }

  @Test
  void aThousandWideRowsAreMendedAsText() throws IOException {
    uploadAndOpenError(manyBadRows(17));
    assertThat(browser.text("mark")).startsWith("102,I100,x,note");

    browser.click("Show it in the rows").field("The rows").sendKeys("102,I100,7");
    browser.follow("Save and reprocess").sees("999 problems");
    cancelLoad();
  }

  @Test
  void aViewerReadsAFeedAndCannotMakeOne() {
    admin().put("/inventory/feeds/" + name, "{\"columns\": {\"<i>Art\": \"ItemID\"}}").ok();
    String user = "{\"name\": \"%s\", \"password\": \"password\", \"role\": \"viewer\"}";
    admin().post("/users", user.formatted(name)).ok();
    try {
      browser.logIn(name, "password").open("feeds").follow(name).sees("<i>Art", "ItemID");
      assertThat(browser.count("[type=submit], [type=file], select:enabled")).isZero();
      browser.open("feed").sees("The role viewer may not do this");
    } finally {
      browser.logIn("admin", server().secret("admin-password"));
    }
  }
}
