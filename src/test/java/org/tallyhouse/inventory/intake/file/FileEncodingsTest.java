package org.tallyhouse.inventory.intake.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.InventoryRig.soon;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.message;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.access.Caller;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.ReprocessError;

@Tag("database")
class FileEncodingsTest {
  private static final Charset CP932 = Charset.forName("windows-31j");
  private static final String ITEMS = "\n" + item("髙-1", 5) + item("﨑-1", 7) + item("德-1", 9);
  private static final Map<String, Integer> STOCK = Map.of("髙-1", 5, "﨑-1", 7, "德-1", 9);

  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");

  private static byte[] fromWindows(String label, String xml) {
    return ("<?xml version='1.0' encoding='" + label + "'?>\n" + xml).getBytes(CP932);
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  @Test
  void windowsFileLabelledShiftJisFailsAndIsReadUnderItsRealName() throws IOException {
    String xml = file(node, PARTIAL, ITEMS);
    byte[] mislabelled = fromWindows("Shift_JIS", xml);

    assertThat(List.of(rig.upload("a.xml", mislabelled), rig.upload("a.xml.gz", gzip(mislabelled))))
        .allSatisfy(load -> {
          assertThat(load)
              .extracting(LoadView::state, LoadView::shipNode)
              .containsExactly(LoadState.FAILED, node);
          assertThat(load.reason()).contains("not valid Shift_JIS at line 4", "windows-31j");
        });
    assertThat(rig.stock(node)).isEmpty();

    rig.upload("a.xml", fromWindows("windows-31j", xml));

    assertThat(rig.stock(node)).isEqualTo(STOCK);
  }

  @Test
  void charsetOfAnUploadIsKnownToAServerThatFindsTheFileInWork(@TempDir Path folder)
      throws IOException {
    byte[] packed = gzip(fromWindows("Shift_JIS", file(node, PARTIAL, ITEMS)));
    String name = node + "x".repeat(200) + ".xml.gz";
    LoadView load =
        rig.uploads.upload(
            Caller.SYSTEM,
            new Uploads.Details(name, null, Map.of(), CP932),
            new ByteArrayInputStream(packed),
            packed.length);
    rig.settled(load.groupId());
    assertThat(rig.stock(node)).isEqualTo(STOCK);

    // The file keeps its name in done/, so this is what a crash would have left in work/.
    File done = rig.home.folder("inventory/done").toFile();
    File stored =
        soon()
            .until(
                () -> done.listFiles((_, file) -> file.contains(load.groupId())),
                files -> files.length == 1)[0];
    Home home = new Home(folder);
    Files.copy(stored.toPath(), home.folder("inventory/work").resolve(stored.getName()));

    try (InventoryRig other = new InventoryRig(Map.of(), home)) {
      soon().untilAsserted(() -> assertThat(other.stock(node)).isEqualTo(STOCK));
    }
  }

  @Test
  void parkedMessageKeepsItsBytesAndItsErrorUntilItIsMended() {
    byte[] sent = fromWindows("Shift_JIS", message(node, node, PARTIAL, ITEMS));
    rig.send(new XmlBody(sent, null), true);
    long id = rig.errorsOf(node).getFirst().id();
    rig.send(eof(node, "MessageCount='1'"));

    assertThat(rig.reprocessing.reprocess(Caller.SYSTEM, id).problems().getFirst().cause())
        .contains("not valid Shift_JIS at line 3");
    XmlBody parked = rig.errors.message(Caller.SYSTEM, id, null);
    assertThat(parked.bytes()).isEqualTo(sent);

    rig.reprocessing.edit(Caller.SYSTEM, id, XmlBody.of(parked.text().replace("'5'", "'6'")));
    assertThat(rig.reprocessing.reprocess(Caller.SYSTEM, id).state())
        .isEqualTo(ReprocessError.State.OPEN);

    rig.reprocessing.edit(Caller.SYSTEM, id, new XmlBody(sent, CP932));
    rig.reprocessing.reprocess(Caller.SYSTEM, id);
    rig.settled(node);
    assertThat(rig.stock(node)).isEqualTo(STOCK);
  }
}
