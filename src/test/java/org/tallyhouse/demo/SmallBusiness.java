package org.tallyhouse.demo;

import static org.awaitility.Awaitility.await;
import static org.tallyhouse.staging.soap.SoapClient.element;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.staging.soap.SoapClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;

/**
 * Fills a server with a made-up outdoor shop, through the interfaces that its systems would use.
 * The server must have the archive enabled.
 */
public final class SmallBusiness {
  private static final String ERP = "erp";
  private static final String ARCHIVE = "/agents/ORDER_ARCHIVE";
  private static final List<String> CITIES = List.of("Hamburg", "Köln", "Leipzig", "München");
  private static final List<String> TRADES = List.of("Hiking club", "Ski school", "Climbing hall");
  private static final int CUSTOMERS = CITIES.size() * TRADES.size();
  private static final int ORDERS = 30;
  private static final int ARCHIVED = 18;

  private final Installation server;
  private final ApiClient admin;

  public SmallBusiness(Installation server, ApiClient admin) {
    this.server = server;
    this.admin = admin;
  }

  static boolean isIn(ApiClient admin) {
    return admin.list("/users").stream().anyMatch(user -> user.getString("name").equals(ERP));
  }

  public void fill() {
    importCatalog();
    new StockHistory(new StockClient(server, admin)).send();
    OutletFeed.send(new StockClient(server, admin));
    IntStream.range(0, ARCHIVED).forEach(number -> order(number, "Delivered"));
    admin.put(ARCHIVE + "/criteria", "{\"RetentionDays\": \"0\"}").ok();
    admin.post(ARCHIVE + "/trigger").ok();
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> admin.list("/orders?status=archived").size() >= ARCHIVED);
    admin.put(ARCHIVE + "/criteria", "{\"RetentionDays\": null}").ok();
    IntStream.range(ARCHIVED, ORDERS)
        .forEach(number -> order(number, number < 24 ? "Shipped" : "Created"));
  }

  private void importCatalog() {
    SoapClient erp = new SoapClient(server, admin, ERP, UUID.randomUUID().toString());
    String transaction = erp.begin();
    Stream<String> articles =
        Assortment.ALL.stream()
            .map(one ->
                element(
                    "Article",
                    "ArticleNo",
                    one.number(),
                    "Name",
                    one.name(),
                    "UnitOfMeasure",
                    "EACH",
                    "Price",
                    BigDecimal.valueOf(one.cents(), 2),
                    "Currency",
                    "EUR",
                    "IsActive",
                    true));
    Stream<String> bad =
        Stream.of(
            element(
                "Article", "ArticleNo", "TENT-2P", "Name", "Tent for two", "Price", "on request"),
            element("Article", "ArticleNo", "STOVE-GAS", "Price", "49.00"));
    erp.set(transaction, "Article", Stream.concat(articles, bad).toArray(String[]::new))
        .http()
        .ok();
    for (int i = 0; i < CUSTOMERS; i++) {
      String city = CITIES.get(i % CITIES.size());
      String name = TRADES.get(i % TRADES.size()) + " " + city;
      erp.set(
              transaction,
              "Address",
              element(
                  "Address",
                  "AddressNo",
                  "A-" + (2000 + i),
                  "Name",
                  name,
                  "Line1",
                  "Beispielstraße " + (i + 1),
                  "City",
                  city,
                  "Country",
                  "DE"))
          .http()
          .ok();
      erp.set(
              transaction,
              "Customer",
              element(
                  "Customer",
                  "CustomerNo",
                  "C-" + (1000 + i),
                  "Name",
                  name,
                  "Email",
                  "customer" + i + "@example.com",
                  "AddressNo",
                  "A-" + (2000 + i)))
          .http()
          .ok();
    }
    erp.process(transaction);
  }

  private void order(int number, String status) {
    Random random = new Random(number * 7919L);
    StringBuilder lines = new StringBuilder();
    for (int line = 1; line <= 2 + number % 4; line++) {
      Assortment.Article article = Assortment.ALL.get(random.nextInt(Assortment.ALL.size()));
      lines.append(
          """
          <OrderLine PrimeLineNo="%d" OrderedQty="%d" ShipNode="DC-SOUTH">\
          <Item ItemID="%s" UnitOfMeasure="EACH"/><LinePriceInfo UnitPrice="%s"/></OrderLine>\
          """
              .formatted(
                  line,
                  1 + random.nextInt(6),
                  article.number(),
                  BigDecimal.valueOf(article.cents(), 2)));
    }
    Instant date =
        Instant.now()
            .minus(Duration.ofHours(61L * (ORDERS - number)))
            .truncatedTo(ChronoUnit.MINUTES);
    int customer = number % CUSTOMERS;
    admin
        .post(
            "/orders",
            """
            <Order EnterpriseCode="SHOP" OrderNo="%d" OrderDate="%s" Status="%s" Currency="EUR" BillToID="C-%d">
              <OrderLines>%s</OrderLines>
              <PaymentMethods><PaymentMethod PaymentNo="1" PaymentType="INVOICE"/></PaymentMethods>
              <PersonInfoShipTo AddressLine1="Beispielstraße %d" City="%s" Country="DE"/>
            </Order>\
            """
                .formatted(
                    200_100 + number,
                    date,
                    status,
                    1000 + customer,
                    lines,
                    customer + 1,
                    CITIES.get(customer % CITIES.size())))
        .ok();
  }
}
