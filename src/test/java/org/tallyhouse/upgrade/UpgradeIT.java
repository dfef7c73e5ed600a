package org.tallyhouse.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.Release;
import org.tallyhouse.testing.ServerProcess;

/**
 * A released server fills a home folder and is killed in the middle of a sync. The built server
 * then starts on that home, and must show all of its data and finish its work.
 */
@Tag("packaged")
@Tag("external")
@ParameterizedClass(name = "from {0} on {1}")
@MethodSource("releasesAndDatabases")
class UpgradeIT {
  private static final List<UpgradeCase> CASES =
      Stream.of(StockCases.ALL, MessageCases.ALL, OtherCases.ALL).flatMap(List::stream).toList();

  enum Database {
    DERBY,
    POSTGRESQL
  }

  private final Release release;
  private final Database database;
  private ServerProcess server;

  @TempDir Path folder;

  UpgradeIT(Release release, Database database) {
    this.release = release;
    this.database = database;
  }

  static Stream<Arguments> releasesAndDatabases() {
    return Release.ALL.stream()
        .flatMap(release -> Stream.of(Database.values()).map(each -> Arguments.of(release, each)));
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.kill();
    }
  }

  @TestFactory
  List<DynamicTest> afterTheUpgrade() throws IOException {
    StockClient client = startRelease();
    List<DynamicTest> checks = new ArrayList<>();
    for (UpgradeCase each : CASES) {
      checks.add(dynamicTest(each.name(), each.setup().fill(client)));
    }
    checks.add(dynamicTest("a half-synced load finishes", killDuringSync(client)));
    server.upgrade().start();
    return checks;
  }

  private StockClient startRelease() throws IOException {
    String url = database == Database.DERBY ? "" : Postgres.shared().createDatabase();
    server =
        ServerProcess.unpack(
            release.zip(),
            "upgrade-" + release.name() + "-" + database,
            Map.of(
                "tallyhouse.db.url", url, "osi.archive.enabled", "Y", "tallyhouse.lease", "PT4S"));
    release.installExample("gift-messages", server.installation().home());
    release.installExample("refill-agents", server.installation().home());
    return new StockClient(server.start().installation());
  }

  private Executable killDuringSync(StockClient client) throws IOException {
    Warehouse warehouse = new Warehouse("HALF-SYNCED", 75_000);
    client.drop("large.xml", warehouse.write(folder.resolve("large.xml"), 0));
    client.awaitLoad("fileName=large.xml", load -> load.getInt("differences") > 0);
    server.kill();
    Instant killedAt = Instant.now();
    return () -> {
      JsonObject load = client.settledFile("large.xml");
      assertThat(load.getString("state")).isEqualTo("APPLIED");
      assertThat(Instant.parse(load.getString("finishedAt"))).isAfter(killedAt);
      warehouse.check(client.api(), 0);
      String differences = "/inventory/loads/" + load.getString("groupId") + "/differences";
      assertThat(client.api().csv(differences).lines().skip(1).count())
          .isEqualTo(warehouse.supplies());
    };
  }
}
