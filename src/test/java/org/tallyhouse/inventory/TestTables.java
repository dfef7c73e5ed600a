package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.feed.StockFeed;
import org.tallyhouse.inventory.intake.file.Uploads;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.reprocess.ReprocessError;

/** Sends tables to a ship node of its own in a rig. */
public final class TestTables {
  private static final Jsonb JSON = JsonbBuilder.create();

  public final InventoryRig rig;
  public final TestNode node;

  /** What each upload names. A test may change it. */
  public final Map<String, String> parameters = new HashMap<>();

  private String feed;

  public TestTables(InventoryRig rig) {
    this.rig = rig;
    this.node = new TestNode(rig);
    parameters.putAll(
        Map.of(
            "ShipNode", node.name, "InventoryOrganizationCode", "ACME", "ApplyDifferences", "Y"));
  }

  /**
   * Makes or changes the feed that later uploads name, from JSON with apostrophes for quotation
   * marks.
   */
  public StockFeed useFeed(String json) {
    feed = node.name;
    return rig.feeds.put(
        Caller.SYSTEM, feed, JSON.fromJson(json.replace('\'', '"'), StockFeed.class));
  }

  public LoadView upload(String text) {
    return upload(node.name + ".csv", text.getBytes(UTF_8));
  }

  /** Uploads a file, and returns its first load once that rests. */
  public LoadView upload(String name, byte[] file) {
    return rig.settled(upload(Caller.SYSTEM, name, file).groupId());
  }

  public LoadView upload(Caller caller, String name, byte[] file) {
    try {
      return rig.uploads.upload(
          caller,
          new Uploads.Details(name, feed, parameters, null),
          new ByteArrayInputStream(file),
          file.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Uploads a table that must be applied, and returns the node's stock. */
  public List<String> stockAfter(String text) {
    return stockAfter(upload(text));
  }

  public List<String> stockAfter(LoadView load) {
    assertThat(load.state()).as(() -> whyNot(load)).isEqualTo(LoadState.APPLIED);
    return node.stock();
  }

  /** Checks that a load has not been applied, and returns all that users are told of it. */
  public String refusal(LoadView load) {
    assertThat(load.state()).isIn(LoadState.FAILED, LoadState.WAITING);
    return whyNot(load);
  }

  private String whyNot(LoadView load) {
    return load.reason()
        + " "
        + errorsOf(load).stream()
            .flatMap(error -> error.problems().stream())
            .map(Problem::cause)
            .toList();
  }

  /**
   * A load's parked rows in the order of their lines, which need not be that in which they were
   * parked.
   */
  public List<ReprocessError.View> errorsOf(LoadView load) {
    return rig.errorsOf(load.groupId()).stream()
        .filter(error -> !error.messageType().equals("EOF"))
        .sorted(
            Comparator.comparingInt(error ->
                error.problems().isEmpty()
                    ? 0
                    : requireNonNullElse(error.problems().getFirst().line(), 0)))
        .toList();
  }

  /** Waits until so many loads of a file name rest, and returns them oldest first. */
  public List<LoadView> loadsOf(String fileName, int count) {
    var filter = new Loads.Filter(null, null, null, fileName, null);
    return InventoryRig.soon()
        .until(
            () ->
                InventoryRig.<LoadView>all(paging -> rig.loads.list(Caller.SYSTEM, filter, paging)),
            loads -> loads.size() >= count)
        .reversed()
        .stream()
        .map(load -> rig.settled(load.groupId()))
        .toList();
  }

  public static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }
}
