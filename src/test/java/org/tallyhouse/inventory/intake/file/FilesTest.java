package org.tallyhouse.inventory.intake.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.InventoryRig.soon;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.items;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.access.Caller;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.reprocess.ReprocessError;

@Tag("database")
class FilesTest {
  private static InventoryRig rig;
  private final String node = InventoryRig.unique("N");

  @BeforeAll
  static void start() {
    rig =
        new InventoryRig(
            Map.of(
                "tallyhouse.inventory.file.patience",
                "PT3S",
                "tallyhouse.inventory.file.resend",
                "PT1S"));
  }

  @AfterEach
  void mendTheQueue() {
    rig.deliveries = _ -> 1;
  }

  @AfterAll
  static void stop() {
    rig.close();
  }

  private static Path drop(String name, String content) throws IOException {
    return Files.writeString(rig.folders.in().resolve(name), content);
  }

  private static List<LoadView> loadsOf(String fileName) {
    return rig.loads
        .list(
            Caller.SYSTEM, new Loads.Filter(null, null, null, fileName, null), Paging.of(10, null))
        .items();
  }

  private static LoadView settledFile(String fileName) {
    return rig.settled(
        soon().until(() -> loadsOf(fileName), loads -> !loads.isEmpty()).get(0).groupId());
  }

  private static List<File> awaitIn(String folder, String prefix, int count) {
    File directory = rig.home.folder("inventory/" + folder).toFile();
    return soon()
        .until(
            () ->
                Stream.of(directory.listFiles((_, name) -> name.startsWith(prefix)))
                    .sorted()
                    .toList(),
            files -> files.size() == count);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  void fileStillBeingWrittenIsLeftAloneAndHoldsUpNoOther() throws IOException {
    String xml = file(node, COMPLETE, item("A", 1), item("B", 2));
    int half = xml.lastIndexOf("<Items>");
    Path slow = drop("slow.xml", xml.substring(0, half));
    List<String> temporary =
        List.of(
            ".a.xml.Gx3k1Z",
            "a.xml.tmp",
            "a.xml.PART",
            "a.xml.8f3a21bc.partial",
            "a.xml.filepart",
            "a.xml.crdownload",
            "a.xml.writing",
            "a.xml_.gstmp",
            "a.xml._COPYING_",
            "a.xml.6eF5b5dA");
    for (String name : temporary) {
      drop(name, file(node + "b", COMPLETE, item("A", 1)));
    }
    drop("partial.xml.20270104", file(node + "b", COMPLETE, item("A", 1)));
    assertThat(settledFile("partial.xml.20270104").state()).isEqualTo(LoadState.APPLIED);
    assertThat(loadsOf("slow.xml")).isEmpty();

    Files.writeString(slow, xml.substring(half), StandardOpenOption.APPEND);

    assertThat(settledFile("slow.xml").state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
    assertThat(rig.folders.in().toFile().list()).containsExactlyInAnyOrderElementsOf(temporary);
  }

  @Test
  void fileThatStaysShortGoesToErrorWithANote() throws IOException {
    drop(
        "short.xml",
        file(node, COMPLETE, item("A", 1), item("B", "x")).replace("</Inventory>", ""));

    LoadView load = settledFile("short.xml");

    assertThat(load.state()).isEqualTo(LoadState.FAILED);
    assertThat(awaitIn("error", "short.xml", 2).get(1))
        .hasExtension("err")
        .content()
        .contains("ends before </Inventory> (line");
    assertThat(rig.errorsOf(load.groupId()))
        .noneMatch(error -> error.state() == ReprocessError.State.OPEN);
    assertThat(rig.stock(node)).isEmpty();
  }

  @Test
  void filesOfOneNameAreAllKeptAndTheNewestCounts() throws IOException {
    for (int i = 1; i <= 2; i++) {
      drop("same.xml", file(node, COMPLETE, item("A", i)));
      awaitIn("done", "same.xml.", i);
    }
    settledFile("same.xml");

    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 2));
  }

  @Test
  void filesThatCameWhileTheServerWasDownKeepTheirTimeAndOrder(@TempDir Path folder)
      throws IOException {
    Home home = new Home(folder);
    for (String name : List.of("b.xml", "a.xml")) {
      Path file =
          Files.writeString(
              home.folder("inventory/in").resolve(name), file(node, COMPLETE, item(name, 1)));
      Files.setLastModifiedTime(file, FileTime.fromMillis(name.equals("b.xml") ? 1000 : 2000));
    }
    Instant beforeStart = Instant.now();

    try (InventoryRig started = new InventoryRig(Map.of(), home)) {
      Loads.Filter applied = new Loads.Filter(null, node, LoadState.APPLIED, null, null);
      List<LoadView> loads =
          soon()
              .until(
                  () -> started.loads.list(Caller.SYSTEM, applied, Paging.of(9, null)).items(),
                  found -> found.size() == 2);

      assertThat(loads)
          .allSatisfy(load ->
              assertThat(load.snapshotTime())
                  .isBetween(beforeStart.minusSeconds(60), beforeStart.plusMillis(1)));
      assertThat(started.stock(node)).isEqualTo(Map.of("a.xml", 1));
    }
  }

  @Test
  void largeItemsIsSplitAndLostOrDoubledMessagesAreMadeUpFor() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    rig.deliveries = message -> Long.valueOf(2).equals(message.sequence()) && seen.add("2") ? 0 : 2;

    LoadView load = rig.upload(file(node, COMPLETE, items(0, 2001, 3)));

    assertThat(load)
        .extracting(LoadView::state, LoadView::messages, LoadView::supplies)
        .containsExactly(LoadState.APPLIED, 3L, 2001L);
    assertThat(load.repeats()).isPositive();
    assertThat(rig.stock(node).values()).hasSize(2001).containsOnly(3);
  }

  @Test
  void parcelThatUnfoldsIntoManyMegabytesIsStagedWhole() {
    String start =
        "<Item OrganizationCode='O' ItemID='"
            + "I".repeat(200)
            + "' LotNumber='"
            + "L".repeat(100)
            + "'>";
    String[] messages = new String[8];
    Arrays.fill(messages, start + "<Supply Quantity='1'/>".repeat(10_000) + "</Item>");

    LoadView load = rig.upload(file(node, COMPLETE, messages));

    assertThat(load)
        .extracting(LoadView::state, LoadView::messages)
        .containsExactly(LoadState.APPLIED, 8L);
    assertThat(rig.stock(node).values()).containsExactly(80_000);
  }

  @Test
  void fastFileWaitsForTheConsumers() throws IOException {
    AtomicInteger sent = new AtomicInteger();
    CountDownLatch stalled = new CountDownLatch(1);
    AtomicLong lastSend = new AtomicLong(Long.MAX_VALUE);
    AtomicInteger sentBeforePause = new AtomicInteger();
    rig.deliveries =
        _ -> {
          if (System.nanoTime() - 900_000_000L > lastSend.getAndSet(System.nanoTime())
              && stalled.getCount() > 0) {
            sentBeforePause.set(sent.get());
            stalled.countDown();
          }
          sent.incrementAndGet();
          return stalled.getCount() > 0 ? 0 : 1;
        };

    LoadView load =
        rig.upload(
            file(
                node,
                COMPLETE,
                IntStream.range(0, 4000).mapToObj(i -> item("I" + i, 1)).toArray(String[]::new)));

    // The window of 6 MB and one parcel, at 2 KB for each small message.
    assertThat(sentBeforePause.get()).isBetween(1, 3072 + 450);
    assertThat(load.differences()).isEqualTo(4000);
  }

  @Test
  void gzipIsReadAndOneThatIsDamagedHalfwayChangesNoStock() throws IOException {
    byte[] packed = gzip(file(node, COMPLETE, items(0, 3000, 1)));
    assertThat(rig.upload("cut.xml.gz", Arrays.copyOf(packed, packed.length / 2)).reason())
        .contains("ends before </Inventory>");
    byte[] wrongChecksum = packed.clone();
    wrongChecksum[packed.length - 6] ^= 1;
    assertThat(rig.upload("flipped.xml.gz", wrongChecksum).reason()).contains("Corrupt GZIP");
    assertThat(rig.upload("plain.gz", "<Inventory/>".getBytes(UTF_8)).reason())
        .contains("Not in GZIP format");
    assertThat(rig.stock(node)).isEmpty();

    Files.write(rig.folders.in().resolve("stock.xml.GZ"), packed);

    assertThat(settledFile("stock.xml.GZ").differences()).isEqualTo(3000);
  }

  @Test
  void gzipBombIsRefused() throws IOException {
    byte[] bomb = gzip(file(node, COMPLETE, ("<!--" + "x".repeat(1 << 20) + "-->").repeat(70)));

    assertThat(rig.upload("bomb.gz", bomb).reason()).contains("unpacks to over 500 times its size");
  }

  @Test
  void groupIdIsRefusedASecondTimeUnlessItsLoadCameToNothing() {
    String withId = COMPLETE + " YantraMessageGroupID='" + node + "'";
    assertThat(rig.upload(file(node, withId, item("OLD", 1), "<broken>")).state())
        .isEqualTo(LoadState.FAILED);

    LoadView second = rig.upload(file(node, withId, item("A", 2)));
    LoadView third = rig.upload(file(node, withId, item("A", 3)));

    assertThat(second)
        .extracting(LoadView::groupId, LoadView::state)
        .containsExactly(node, LoadState.APPLIED);
    assertThat(third.state()).isEqualTo(LoadState.FAILED);
    assertThat(third.reason()).contains("is already used by a load that is APPLIED");
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 2));
  }

  @Test
  void itemOutsideItemsIsNeverSkipped() {
    String root = "<Inventory ShipNode='" + node + "' " + COMPLETE + ">%s</Inventory>";
    LoadView bare =
        rig.upload(
            root.formatted(
                "<Head><By/></Head>" + item("A", 1) + "<Items>" + item("B", 2) + "</Items>"));
    assertThat(bare)
        .extracting(LoadView::messages, LoadView::unknown)
        .containsExactly(2L, List.of("<Head>"));
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));

    LoadView hidden =
        rig.upload(root.formatted("<Zone><Items>" + item("C", 3) + "</Items></Zone>"));

    assertThat(hidden.state()).isEqualTo(LoadState.WAITING);
  }

  @Test
  void uploadsNameStaysAName() {
    String name = "../../" + "ü".repeat(200) + ".xml";

    assertThat(rig.upload(name, file(node, COMPLETE, item("A", 1)).getBytes(UTF_8)).fileName())
        .isEqualTo(name);
    assertThat(awaitIn("done", "_._.._", 1)).hasSize(1);
  }

  @Test
  void fileWithNoItemsEndsAndHoldsUpNoLaterFile() {
    rig.upload(file(node, COMPLETE, item("A", 1)));
    String empty = "<Inventory ShipNode='" + node + "' %s/>";

    assertThat(
            Stream.of(COMPLETE, PARTIAL, "")
                .map(terms -> rig.upload(empty.formatted(terms)).state()))
        .containsExactly(LoadState.HELD, LoadState.APPLIED, LoadState.REPORTED);
    rig.upload(file(node, PARTIAL, item("B", 2)));
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
  }

  @Test
  void fileWhoseEofIsParkedIsPutAwayAndHoldsUpNoLaterFile() throws IOException {
    rig.deliveries =
        message ->
            message.type() == StockMessage.Type.EOF && node.equals(message.groupId()) ? 0 : 1;
    drop("parked.xml", file(node, PARTIAL + " YantraMessageGroupID='" + node + "'", item("A", 1)));
    soon().until(() -> loadsOf("parked.xml"), loads -> !loads.isEmpty());

    // No file can make its own EOF fail, so one that does fail is parked in its place.
    rig.send(eof(node + "-other", "MessageCount='many'"));
    long errorId = rig.errorsOf(node + "-other").get(0).id();
    rig.database.run(
        tx -> LoadTable.lock(tx, node).orElseThrow().received().setEofErrorId(errorId));

    awaitIn("done", "parked.xml", 1);
    assertThat(rig.upload(file(node, PARTIAL, item("B", 2))).state()).isEqualTo(LoadState.APPLIED);
  }
}
