package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerProcess;

/** Builds the example as its README says, against the API jar alone, and runs it in the zip. */
@Tag("packaged")
class ExampleAgentsIT {
  private static final String STOCK =
      """
      <Items OrganizationCode="ACME">
        <Item ShipNode="STORE" ItemID="TEA" Quantity="2"/><Item ShipNode="DC" ItemID="TEA" Quantity="100"/>
        <Item ShipNode="STORE" ItemID="JAM" Quantity="1"/><Item ShipNode="DC" ItemID="JAM" Quantity="15"/>
        <Item ShipNode="STORE" ItemID="OIL" Quantity="3" LotNumber="A"/>
        <Item ShipNode="STORE" ItemID="OIL" Quantity="3" LotNumber="B"/>
      </Items>\
      """;

  private static File build() throws IOException {
    File project = new File("target/examples/refill-agents");
    FileUtils.deleteDirectory(project);
    FileUtils.copyDirectory(
        new File("examples/refill-agents"), project, file -> !file.getName().equals("target"));
    String api = "-Dtallyhouse.api=" + new File("target/tallyhouse-api.jar").getAbsolutePath();
    assertThat(Programs.run("mvn", "--batch-mode", "-f", project.getPath(), api, "package"))
        .contains("Tests run: 3, Failures: 0, Errors: 0, Skipped: 0");
    return new File(project, "target/refill-agents.jar");
  }

  private static List<Integer> stock(ApiClient admin, String item) {
    return Stream.of("STORE", "DC")
        .map(node -> admin.list("/inventory/supplies?shipNode=" + node + "&itemId=" + item))
        .map(supplies -> supplies.stream().mapToInt(supply -> supply.getInt("quantity")).sum())
        .toList();
  }

  private static void run(ApiClient admin, String agent, Callable<Boolean> done) {
    admin.post("/agents/" + agent + "/trigger").ok();
    await().atMost(Duration.ofMinutes(1)).until(done);
  }

  @Test
  void jarInExtensionsRefillsAStoreAndRetriesWhatFailed() throws IOException {
    Map<String, String> settings = Map.of("yfs.rollout.version", "95101");
    try (ServerProcess server = ServerProcess.unpack("agents", settings)) {
      FileUtils.copyFileToDirectory(
          build(), server.installation().home().resolve("extensions").toFile());
      ApiClient admin = server.start().installation().admin();
      admin.post("/inventory/adjustments", STOCK).ok();
      String plan = "/agents/REFILL_PLAN/criteria";
      assertThat(admin.put(plan, "{\"Store\": \"STORE\"}").text()).contains("Warehouse must name");
      admin.put("/agents/REFILL_MOVE/criteria", "{\"MaxTries\": 1, \"IsBaseVersion\": \"N\"}").ok();
      admin
          .put(plan, "{\"Store\": \"STORE\", \"Warehouse\": \"DC\", \"NumRecordsToBuffer\": 1}")
          .ok();

      run(
          admin,
          "REFILL_PLAN",
          () ->
              admin.list("/agents/REFILL_PLAN/runs").stream()
                  .anyMatch(run -> run.getInt("jobsDone") == 3));
      run(admin, "REFILL_MOVE", () -> stock(admin, "TEA").equals(List.of(22, 80)));
      assertThat(stock(admin, "OIL")).containsExactly(6, 0);
      assertThat(stock(admin, "JAM")).containsExactly(1, 15);
      assertThat(admin.list("/agents/REFILL_MOVE/failures"))
          .singleElement()
          .matches(job -> job.getString("cause").endsWith("DC is short of JAM by 5"))
          .matches(job -> job.isNull("nextTryAt"));
      assertThat(admin.list("/rollout"))
          .extracting(
              each -> each.getString("version"),
              each -> each.getInt("pendingJobs"),
              each -> each.getBoolean("safeToStop"))
          .containsExactly(tuple("95101", 1, false));

      String delivery = "<Item OrganizationCode='ACME' ShipNode='DC' ItemID='JAM' Quantity='5'/>";
      admin.post("/inventory/adjustments", delivery).ok();
      admin.post("/agents/REFILL_MOVE/failures/retry").ok();
      await().until(() -> stock(admin, "JAM").equals(List.of(21, 0)));
      assertThat(admin.list("/rollout").getFirst().getBoolean("safeToStop")).isTrue();
      assertThat(admin.get("/inventory/history?shipNode=STORE&itemId=JAM").ok().text())
          .contains("(agent REFILL_MOVE)");
    }
  }
}
