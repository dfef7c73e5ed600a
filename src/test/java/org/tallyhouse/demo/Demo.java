package org.tallyhouse.demo;

import static java.util.Objects.requireNonNullElse;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.ServerProcess;

/**
 * What {@code mvn -Pdemo} runs: starts the built server, syncs the example files, fills in a small
 * business, and keeps running.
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
      System.out.printf(
          """

          The console is at %s
            User:        admin
            Password:    %s
            Drop folder: %s
          Press Ctrl-C to stop it.
          """,
          installation.http(),
          given.isPresent()
              ? "as TALLYHOUSE_ADMIN_PASSWORD has it"
              : "in " + home.path().resolve("admin-password"),
          home.path().resolve("inventory/in"));
      server.handle().onExit().join();
    }
  }

  private static int port(Home home, String kind, int standard) {
    return home.setting("tallyhouse." + kind + ".port").map(Integer::parseInt).orElse(standard);
  }

  private static void syncExamples(Path folder, StockClient client) throws IOException {
    String row = "%-18s %-10s %-9s %8s %11s%n";
    System.out.printf("%n" + row, "File", "Ship node", "State", "Supplies", "Differences");
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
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
