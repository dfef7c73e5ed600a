package org.tallyhouse.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.demo.SmallBusiness;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ExampleJar;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerProcess;

/** A backup is taken in the middle of a load and restored, and then moved to PostgreSQL. */
@Tag("packaged")
@Tag("external")
class BackupIT {
  private static final List<String> LISTS =
      List.of(
          "/users",
          "/external-systems",
          "/inventory/nodes",
          "/inventory/loads",
          "/inventory/history?shipNode=DC-SOUTH",
          "/errors",
          "/staging/transactions",
          "/catalog/Article",
          "/catalog/Customer",
          "/orders");
  private static final List<String> DOCUMENTS =
      List.of(
          "/errors/1/message",
          "/orders/SHOP/200101",
          "/orders/SHOP/200129",
          "/agents/ORDER_ARCHIVE/criteria");

  @Test
  void bothRoundTripsKeepEverything(@TempDir Path folder) throws IOException {
    Map<String, String> onDerby =
        Map.of("tallyhouse.db.url", "", "osi.archive.enabled", "Y", "tallyhouse.lease", "PT4S");
    try (ServerProcess server = ServerProcess.unpack("backup", onDerby)) {
      Installation installation = server.installation();
      Path home = installation.home();
      ExampleJar.install("gift-messages", "target/tallyhouse-api.jar", home);
      ApiClient admin = server.start().installation().admin();
      StockClient stock = new StockClient(installation);
      new SmallBusiness(installation, admin).fill();
      String order = admin.get("/orders/SHOP/200101").ok().text();
      Warehouse warehouse = new Warehouse("LARGE", 40_000);
      stock.upload("large", Files.readAllBytes(warehouse.write(folder.resolve("large"), 0))).ok();

      Path backup = Path.of(admin.post("/backups").ok().json().getString("folder"));

      assertThat(backup.resolve("inventory/work")).isNotEmptyDirectory();
      String certificate = Files.readString(home.resolve("keys/server.pem"));
      server.kill();
      Path kept = Files.move(backup, home.resolveSibling("kept"));
      FileUtils.deleteDirectory(home.toFile());
      Files.move(kept, home);
      server.start();
      assertThat(stock.settledFile("large").getInt("differences")).isEqualTo(warehouse.supplies());
      assertThat(admin.get("/orders/SHOP/200101").text()).isEqualTo(order);
      assertThat(home.resolve("keys/server.pem")).hasContent(certificate);
      assertThat(Files.getPosixFilePermissions(home.resolve("jms-password")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));

      List<String> before = read(admin);
      server.close();
      server
          .with("TALLYHOUSE_DB_URL", Postgres.shared().createDatabase())
          .with("TALLYHOUSE_DB_MOVE_FROM_DERBY", "Y")
          .start();

      assertThat(server.console()).contains("rows from Derby to PostgreSQL");
      assertThat(read(admin)).isEqualTo(before);
      warehouse.check(admin, 0);
      assertThat(admin.post("/backups").status()).isEqualTo(409);
      admin.post("/archive/orders/SHOP/200101/restore").ok();
      stock.drop("again", warehouse.write(folder.resolve("again"), 1));
      assertThat(stock.settledFile("again").getInt("differences")).isEqualTo(warehouse.changes(1));

      // The setting has been left in place, and must not bring the old data back.
      server.kill();
      server
          .with("TALLYHOUSE_ADMIN_RESET", "Y")
          .with("TALLYHOUSE_ADMIN_PASSWORD", "a new password")
          .start();
      warehouse.check(admin.as("admin", "a new password"), 1);
    }
  }

  private static List<String> read(ApiClient admin) {
    Stream<String> lists =
        LISTS.stream().map(path -> path + (path.contains("?") ? "&" : "?") + "limit=1000");
    return Stream.concat(lists, DOCUMENTS.stream())
        .map(path -> admin.get(path).ok().text())
        .toList();
  }
}
