package org.tallyhouse.demo;

import static java.util.Objects.requireNonNullElse;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.subscriptions.WebhookReceiver;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.ServerProcess;

/**
 * What {@code mvn -Pdemo} runs: starts the built server, syncs the example files, fills in a small
 * business, lets two shops follow its stock, and keeps running.
 */
public final class Demo {
  private Demo() {}

  public static void main(String[] args) throws IOException {
    Path checkout = Path.of(args[0]);
    Home home =
        new Home(checkout.resolve(requireNonNullElse(System.getenv("TALLYHOUSE_HOME"), "data")));
    Installation installation =
        new Installation(
            home.folder(""),
            port(home, "http", 9080),
            port(home, "https", 9443),
            port(home, "jms", 61616));
    Path log = checkout.resolve("target/demo.log");
    System.out.println("\nStarting Tallyhouse. Its log is " + log);

    try (ServerProcess server =
        new ServerProcess(checkout.resolve("target/liberty/wlp"), installation, log)
            .with("OSI_ARCHIVE_ENABLED", "Y")
            .start()) {
      Optional<String> given = home.setting("tallyhouse.admin.password");
      ApiClient admin =
          given
              .map(password -> new ApiClient(installation.http(), "admin", password))
              .orElseGet(installation::admin);
      syncExamples(checkout.resolve("examples/stock-files"), new StockClient(installation, admin));
      if (!SmallBusiness.isIn(admin)) {
        System.out.println("\nFilling in a small business…");
        new SmallBusiness(installation, admin).fill();
      }
      Path shopsCopy = checkout.resolve("target/shop-stock.txt");
      followStock(checkout, installation, admin, shopsCopy);
      System.out.printf(
          """

          The console is at %s
            User:        admin
            Password:    %s
            Drop folder: %s
          A shop's copy of the stock, which follows every change: %s
          Press Ctrl-C to stop it.
          """,
          installation.http(),
          given.isPresent()
              ? "as TALLYHOUSE_ADMIN_PASSWORD has it"
              : "in " + home.path().resolve("admin-password"),
          home.path().resolve("inventory/in"),
          shopsCopy);
      server.handle().onExit().join();
    }
  }

  /** Starts the example that polls the feed, and a receiver of webhooks. Both end with the demo. */
  private static void followStock(Path checkout, Installation server, ApiClient admin, Path copy)
      throws IOException {
    String password = UUID.randomUUID().toString();
    String user =
        "{\"name\": \"webshop\", \"role\": \"integration\", \"password\": \"%s\"}"
            .formatted(password);
    if (admin.post("/users", user).status() == 409) {
      admin.put("/users/webshop", user).ok();
    }
    Files.deleteIfExists(copy);
    new ShopExample(checkout, server.http(), "webshop", password, copy);

    admin.list("/subscriptions").stream()
        .filter(earlier -> earlier.getString("name").equals("Marketplace"))
        .forEach(earlier -> admin.delete("/subscriptions/" + earlier.get("id")).ok());
    admin.post(new WebhookReceiver().subscribe(admin, "Marketplace") + "/resend").ok();
  }

  private static int port(Home home, String kind, int standard) {
    return home.setting("tallyhouse." + kind + ".port").map(Integer::parseInt).orElse(standard);
  }

  /** The example table is left for the user to upload, since it names no ship node. */
  private static void syncExamples(Path folder, StockClient client) throws IOException {
    String row = "%-18s %-10s %-9s %8s %11s%n";
    System.out.printf("%n" + row, "File", "Ship node", "State", "Supplies", "Differences");
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(one -> one.toString().endsWith(".xml")).sorted().toList()) {
        String name = file.getFileName().toString();
        JsonObject load =
            client.settled(
                client.upload(name, Files.readAllBytes(file)).ok().json().getString("groupId"));
        System.out.printf(
            row,
            name,
            load.getString("shipNode", ""),
            load.getString("state"),
            load.get("supplies"),
            load.get("differences"));
        if (!load.isNull("reason")) {
          System.out.println("  " + load.getString("reason"));
        }
      }
    }
  }
}
