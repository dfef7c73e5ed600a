package org.tallyhouse.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSContext;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockEvent.Extent;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.testing.Installation;

/**
 * Sends complete and partial counts as XML or CSV files, dropped or uploaded, or as JMS messages
 * with no count.
 */
final class Counts extends Sender {
  static final List<String> NODES = List.of("N1", "N2", "N3");

  private record Sent(String query, int supplies, int attempts) {}

  private final StockTruth truth;
  private final boolean byJms;
  private final List<Sent> sent = new ArrayList<>();

  Counts(List<Installation> servers, long seed, StockTruth truth, boolean byJms) {
    super(servers, seed);
    this.truth = truth;
    this.byJms = byJms;
  }

  @Override
  void sendOne() {
    String node = NODES.get(random.nextInt(NODES.size()));
    boolean complete = random.nextInt(6) == 0;
    int from = complete ? 0 : random.nextInt(StockTruth.ITEMS - 400);
    int to = complete ? StockTruth.ITEMS : from + 1 + random.nextInt(400);
    long tick = truth.tick();
    String name = "count-" + tick;
    String terms =
        (complete ? StockXml.COMPLETE : StockXml.PARTIAL)
            + " SnapshotTime='"
            + truth.time(tick)
            + "'";
    Extent extent = complete ? Extent.COMPLETE : Extent.PARTIAL;
    List<String> messages = truth.count(node, tick, extent, from, to, random);
    int supplies = StockTruth.supplies(from, to);
    if (byJms) {
      send(name, node, terms, messages);
      sent.add(new Sent("groupId=" + name, supplies, 1));
      return;
    }
    boolean asTable = random.nextInt(3) == 0;
    String fileName = asTable ? name + ".csv" : name;
    String text =
        asTable
            ? table(node, complete, truth.time(tick).toString(), messages)
            : StockXml.file(node, terms, messages.toArray(String[]::new));
    byte[] file = text.getBytes(UTF_8);
    int before = retries();
    boolean dropped = random.nextBoolean();
    untilAcknowledged(server ->
        dropped
            ? drop(server, fileName, file)
            : answered(new StockClient(server).upload(fileName, file)).ok());
    sent.add(new Sent("fileName=" + fileName, supplies, dropped ? 1 : 1 + retries() - before));
  }

  /** The supplies of some messages as CSV, with the attributes of their load as columns. */
  private static String table(String node, boolean complete, String time, List<String> messages) {
    StringBuilder table =
        new StringBuilder("ShipNode,ApplyDifferences,CompleteInventoryFlag,SnapshotTime,Quantity");
    SupplyField.ALL.forEach(field -> table.append(',').append(field.xmlName()));
    for (String items : messages) {
      XmlBody xml = XmlBody.of(StockXml.message("G", node, "", items));
      for (ItemBlock.Item item : ItemBlock.read(MessageReader.read(xml, false).items().bytes())) {
        for (Supply supply : item.supplies()) {
          table.append(
              "\n%s,Y,%s,%s,%s"
                  .formatted(node, complete, time, Quantities.text(supply.quantity())));
          SupplyField.ALL.forEach(field -> table.append(',').append(supply.key().text(field)));
        }
      }
    }
    return table.toString();
  }

  private static Path drop(Installation server, String name, byte[] file) {
    try {
      Path in = server.home().resolve("inventory/in");
      return Files.move(Files.write(in.resolve(name + ".part"), file), in.resolve(name));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private void send(String group, String node, String terms, List<String> messages) {
    Deque<String> left = new ArrayDeque<>();
    messages.forEach(items ->
        left.add(
            StockXml.message(
                group, node, terms + " MessageSequence='" + (left.size() + 1) + "'", items)));
    left.add(StockXml.eof(group, ""));
    untilAcknowledged(server -> {
      new StockClient(server)
          .asFeeder(
              JMSContext.AUTO_ACKNOWLEDGE,
              jms -> {
                for (; !left.isEmpty(); left.remove()) {
                  jms.createProducer().send(StockClient.queue(jms), left.element());
                }
              });
      return true;
    });
  }

  /** An upload that was not acknowledged may have become a load too, which then changes nothing. */
  @Override
  String check(Installation server) {
    StockClient client = new StockClient(server);
    for (Sent count : sent) {
      client.awaitLoad(count.query, _ -> true);
      List<JsonObject> loads =
          client.api().list("/inventory/loads?" + count.query).stream()
              .map(load -> client.settled(load.getString("groupId")))
              .toList();
      assertThat(loads)
          .as(count.query)
          .hasSizeBetween(1, count.attempts)
          .allMatch(load ->
              load.getString("state").matches("APPLIED|SUPERSEDED")
                  && load.getInt("supplies") == count.supplies);
    }
    return sent.size() + (byJms ? " JMS loads" : " files");
  }
}
