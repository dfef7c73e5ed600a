package org.tallyhouse.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;

/** Nightly counts of the demo's ship nodes, and a last night on which much went wrong. */
final class StockHistory {
  private static final int NIGHTS = 12;

  private final StockClient client;
  private final Random random = new Random(7);
  private final Instant lastNight =
      Instant.now().minus(Duration.ofHours(3)).truncatedTo(ChronoUnit.HOURS);

  StockHistory(StockClient client) {
    this.client = client;
  }

  void send() {
    int[] warehouse = nights("DC-SOUTH", 160, 900, 0);
    int[] harbour = nights("STORE-HARBOUR", 120, 30, 1);
    int[] oldTown = nights("STORE-OLDTOWN", 96, 20, 1);
    nights("STORE-AIRPORT", 48, 12, 3);

    upload("STORE-HARBOUR", 0, StockXml.COMPLETE, items(harbour, 0, 34));

    String mistyped = items(oldTown, 90, 96).replaceFirst("Quantity='\\d+'", "Quantity='1O'");
    client
        .upload(
            fileName("STORE-OLDTOWN", 0),
            StockXml.file(
                    "STORE-OLDTOWN",
                    StockXml.COMPLETE + " SnapshotTime='" + lastNight + "'",
                    items(oldTown, 0, 90),
                    mistyped)
                .getBytes(UTF_8))
        .ok();
    client.settledFile(fileName("STORE-OLDTOWN", 0));

    drift(warehouse, 900);
    String spotCheck =
        StockXml.file(
            "DC-SOUTH",
            "ReasonCode='AUDIT' ReasonText='Spot check of aisle 4'",
            items(warehouse, 0, 64));
    client.settled(
        client
            .upload("spot-check-aisle-4.xml", spotCheck.getBytes(UTF_8))
            .ok()
            .json()
            .getString("groupId"));

    for (int sale = 0; sale < 8; sale++) {
      String item = Assortment.ALL.get(sale).number();
      client
          .api()
          .post(
              "/inventory/adjustments",
              "<Item OrganizationCode='SHOP' ShipNode='DC-SOUTH' ItemID='%s' Quantity='-%d' AdjustmentID='WEB-%d' ReasonCode='SALE'/>"
                  .formatted(item, 1 + sale % 3, 7000 + sale))
          .ok();
    }
  }

  /** Counts a node each night until so many nights ago, and returns its last quantities. */
  private int[] nights(String node, int articles, int most, int untilNightsAgo) {
    int[] quantities = random.ints(articles, 1, most).toArray();
    // The opening stock comes as adjustments, as it would from the system before.
    String opening =
        IntStream.range(0, articles)
            .mapToObj(i ->
                "<Item ItemID='%s' Quantity='%d'/>"
                    .formatted(Assortment.ALL.get(i).number(), quantities[i]))
            .collect(Collectors.joining());
    client
        .api()
        .post(
            "/inventory/adjustments",
            "<Items OrganizationCode='SHOP' ShipNode='%s' AdjustmentType='ABSOLUTE' ReasonCode='OPENING' AdjustedAt='%s'>%s</Items>"
                .formatted(node, lastNight.minus(Duration.ofDays(NIGHTS + 1)), opening))
        .ok();
    for (int ago = NIGHTS; ago >= untilNightsAgo; ago--) {
      drift(quantities, most);
      upload(node, ago, StockXml.COMPLETE, items(quantities, 0, articles));
    }
    return quantities;
  }

  private void drift(int[] quantities, int most) {
    int oneIn = 3 + random.nextInt(12);
    for (int i = 0; i < quantities.length; i++) {
      if (random.nextInt(oneIn) == 0) {
        quantities[i] = Math.max(1, quantities[i] + (int) (random.nextGaussian() * most / 8));
      }
    }
  }

  private void upload(String node, int nightsAgo, String terms, String items) {
    String time =
        " ReasonCode='COUNT' SnapshotTime='" + lastNight.minus(Duration.ofDays(nightsAgo)) + "'";
    client
        .upload(fileName(node, nightsAgo), StockXml.file(node, terms + time, items).getBytes(UTF_8))
        .ok();
    client.settledFile(fileName(node, nightsAgo));
  }

  private String fileName(String node, int nightsAgo) {
    LocalDate day = LocalDate.ofInstant(lastNight, ZoneOffset.UTC).minusDays(nightsAgo);
    return node.toLowerCase(Locale.ROOT) + "-" + day + ".xml";
  }

  private static String items(int[] quantities, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> StockXml.item("SHOP", Assortment.ALL.get(i).number(), quantities[i], ""))
        .collect(Collectors.joining("\n"));
  }
}
