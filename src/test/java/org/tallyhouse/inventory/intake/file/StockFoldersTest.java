package org.tallyhouse.inventory.intake.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.InventoryRig.soon;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.access.Caller;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.paging.Paging;

/**
 * Files that a crash has left behind, in a home whose in/ and error/ are on another file system.
 */
@Tag("database")
@EnabledOnOs(value = OS.LINUX, disabledReason = "/dev/shm is the second file system")
class StockFoldersTest {
  @TempDir static Path home;
  private static Path share;
  private static InventoryRig rig;

  private final String node = InventoryRig.unique("N");
  private final String name = node + ".xml";
  private final String count = file(node, COMPLETE, item("A", 7));

  @BeforeAll
  static void start() throws IOException {
    share = Files.createTempDirectory(Path.of("/dev/shm"), "tallyhouse");
    assertThat(Files.getFileStore(share)).isNotEqualTo(Files.getFileStore(home));
    Files.createDirectories(home.resolve("inventory"));
    for (String mounted : List.of("in", "error")) {
      Files.createSymbolicLink(folder(mounted), Files.createDirectory(share.resolve(mounted)));
    }
    rig = new InventoryRig(Map.of(), new Home(home));
  }

  @AfterAll
  static void stop() throws IOException {
    rig.close();
    FileUtils.deleteDirectory(share.toFile());
  }

  private static Path folder(String name) {
    return home.resolve("inventory").resolve(name);
  }

  private List<File> filesIn(String folder) {
    return List.of(folder(folder).toFile().listFiles((_, found) -> found.contains(node)));
  }

  private void leave(Path place, String content) throws IOException {
    Files.move(Files.writeString(place.resolveSibling(".draft"), content), place);
  }

  /** Waits until the node's file has been put away, and returns the only load that it has made. */
  private LoadView onlyLoad() {
    soon().until(() -> filesIn("in").isEmpty() && filesIn("work").isEmpty());
    List<LoadView> loads =
        rig.loads
            .list(Caller.SYSTEM, new Loads.Filter(null, node, null, null, null), Paging.of(9, null))
            .items();
    assertThat(loads).hasSize(1);
    return rig.settled(loads.getFirst().groupId());
  }

  private void assertLoadedOnce() {
    assertThat(onlyLoad().state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 7));
    assertThat(filesIn("done")).hasSize(1).allSatisfy(done -> assertThat(done).hasContent(count));
  }

  @Test
  void droppedFileIsLoadedFromAnotherFileSystem() throws IOException {
    Files.writeString(folder("in").resolve(name), count);

    assertLoadedOnce();
    assertThat(onlyLoad().fileName()).isEqualTo(name);
  }

  @Test
  void brokenFileReachesAnErrorFolderOnAnotherFileSystem() throws IOException {
    Files.writeString(
        folder("in").resolve(name), file(node, "ApplyDifferences='perhaps'", item("A", 1)));

    assertThat(onlyLoad().state()).isEqualTo(LoadState.FAILED);
    assertThat(filesIn("error")).hasSize(2);
  }

  @Test
  void fileThatWasTakenButNotCopiedIsLoadedWithItsTimeOfArrival() throws IOException {
    StockFile file = rig.folders.newPlace(name, Instant.now().minusSeconds(600), null);
    rig.folders.admit(Files.writeString(folder("in").resolve(".dropped"), count), file);

    assertLoadedOnce();
    assertThat(onlyLoad().snapshotTime()).isEqualTo(file.arrivedAt());
    assertThat(onlyLoad().fileName()).isEqualTo(name);
  }

  @Test
  void fileThatWasCopiedButNotDeletedIsLoadedOnce() throws IOException {
    StockFile file = rig.folders.newPlace(name, Instant.now(), null);
    leave(file.path(), count);
    assertLoadedOnce();

    rig.folders.admit(Files.writeString(folder("in").resolve(".dropped"), count), file);
    assertLoadedOnce();
  }

  @Test
  void secondServerCannotTakeTheSameFile() throws IOException {
    StockFolders second = new StockFolders(new Home(home));
    Path dropped = Files.writeString(folder("in").resolve(".dropped"), count);
    StockFile taken = rig.folders.admit(dropped, rig.folders.newPlace(name, Instant.now(), null));

    assertThatThrownBy(() -> second.admit(dropped, second.newPlace(name, Instant.now(), null)))
        .isInstanceOf(NoSuchFileException.class);
    assertLoadedOnce();
    assertThat(second.bringIntoWork(taken)).isEmpty();
  }

  @Test
  void backupHoldsAFileThatIsTakenButNotCopied(@TempDir Path other) throws IOException {
    StockFolders stopped = new StockFolders(new Home(other.resolve("home")));
    StockFile file = stopped.newPlace(name, Instant.now(), null);
    Files.writeString(stopped.in().resolve(".taken." + file.storedName()), count);

    stopped.copyUnfinished(new Home(other.resolve("backup")), () -> {});

    assertThat(other.resolve("backup/inventory/work/" + file.storedName())).hasContent(count);
  }

  @Test
  void badFilesInWorkHoldUpNoOther() throws IOException {
    leave(folder("work").resolve("time.xml.20261399T000000000000-00000000"), count);
    leave(folder("work").resolve("set.xml.20260101T000000000000-00000000.charset-_"), count);
    Instant now = Instant.now();
    // Its options cannot be read, so each attempt at this file throws.
    StockFile faulty = rig.folders.newPlace("faulty.xml", now.minusSeconds(1), null);
    leave(folder("work").resolve("." + faulty.token() + ".options"), "{");
    leave(faulty.path(), "");
    leave(rig.folders.newPlace(name, now, null).path(), count);

    assertLoadedOnce();
  }

  @Test
  void nameWithALineSeparatorIsRecognizedAgain() {
    // The name is not put on disk, because the tests' locale may have only ASCII file names.
    String stored = "a\u2028b\u2029.xml.20270101T000000000000-0000000f";

    assertThat(StockFile.at(folder("work"), stored).map(StockFile::name)).contains("a b .xml");
  }

  @Test
  void failedLoadMakesWayEvenIfItsNewGroupIdIsTaken() {
    String withId = COMPLETE + " YantraMessageGroupID='%s'";
    rig.upload(file(node, withId.formatted(node), item("A", 1), "<broken>"));
    long id = rig.database.get(tx -> LoadTable.find(tx, node).orElseThrow().id());
    rig.upload(file(node, withId.formatted(node + "~" + id), item("A", 2)));

    assertThat(rig.upload(file(node, withId.formatted(node), item("A", 3))))
        .extracting(LoadView::groupId, LoadView::state)
        .containsExactly(node, LoadState.APPLIED);
    assertThat(rig.load(node + "~" + id).state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.load(node + "~" + (id + 1)).state()).isEqualTo(LoadState.FAILED);
  }

  @Test
  void fileThatSeveralFindAtOnceMakesOneLoad() throws Exception {
    try (ExecutorService finders = Executors.newFixedThreadPool(4)) {
      for (int round = 0; round < 100; round++) {
        StockFile file =
            rig.folders.newPlace(name, rig.stamps.next(), null).with(FileOptions.NONE.from("erp"));
        Callable<Long> register =
            () ->
                rig.files
                    .registry
                    .register(file, () -> FileHeader.failed(file.options(), "Empty."))
                    .id();
        Set<Long> loads = new HashSet<>();
        for (Future<Long> found : finders.invokeAll(Collections.nCopies(4, register))) {
          loads.add(found.get());
        }
        assertThat(loads).hasSize(1);
      }
    }
  }
}
