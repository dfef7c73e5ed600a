package org.tallyhouse.demo;

import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.Charset;
import java.util.Random;
import org.tallyhouse.inventory.StockClient;

/** An outlet whose till exports a German table, and the feed that reads it. */
final class OutletFeed {
  private static final String SETTINGS =
      """
      {
        "defaults": {
          "ShipNode": "OUTLET-LEIPZIG", "InventoryOrganizationCode": "SHOP", "ReasonCode": "COUNT",
          "ApplyDifferences": "Y", "CompleteInventoryFlag": "Y"
        },
        "columns": {"Artikel-Nr.": "ItemID", "Stück": "Quantity", "Bezeichnung": "Ignore"},
        "decimalMark": ",",
        "encoding": "windows-1252",
        "skipValues": ["ausgelistet"]
      }
      """;

  private OutletFeed() {}

  static void send(StockClient client) {
    client.api().put("/inventory/feeds/outlet-leipzig", SETTINGS).ok();
    Random random = new Random(11);
    StringBuilder table = new StringBuilder("Artikel-Nr.;Bezeichnung;Stück\r\n");
    for (int i = 0; i < 40; i++) {
      Assortment.Article article = Assortment.ALL.get(4 * i);
      String quantity = i % 16 == 15 ? "ausgelistet" : random.nextInt(1, 25) + ",00";
      table.append(String.join(";", article.number(), article.name(), quantity)).append("\r\n");
    }
    client
        .api()
        .send(
            "POST",
            "/inventory/loads?feed=outlet-leipzig&fileName=bestand.csv",
            "text/csv",
            BodyPublishers.ofString(table.toString(), Charset.forName("windows-1252")))
        .ok();
    client.settledFile("bestand.csv");
  }
}
