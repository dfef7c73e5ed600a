package org.tallyhouse.staging.soap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.staging.soap.SoapClient.element;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ServerProcess;

@Tag("packaged")
@Tag("soak")
class KilledImportIT {
  private static final int CALLS = 10;
  private static final int PER_CALL = 10_000;

  @Test
  void importAndOpenTransactionSurviveAKill() {
    try (ServerProcess server =
        ServerProcess.unpack("killed-import", Map.of("tallyhouse.lease", "PT4S")).start()) {
      SoapClient client = new SoapClient(server.installation(), "erp");
      String open = client.begin();
      client.set(open, "Article", article(0, "Later")).http().ok();
      String killed = client.begin();
      for (int call = 0; call < CALLS; call++) {
        IntStream numbers = IntStream.range(call * PER_CALL, (call + 1) * PER_CALL);
        client
            .set(
                killed,
                "Article",
                numbers.mapToObj(i -> article(i, "First")).toArray(String[]::new))
            .http()
            .ok();
      }
      client.commit(killed);
      int percent =
          await()
              .atMost(Duration.ofMinutes(1))
              .until(
                  () -> Integer.parseInt(client.status(killed).text("PercentComplete")),
                  done -> done > 0);

      server.kill();
      server.start();

      assertThat(percent).isLessThan(80);
      SoapClient.Answer second =
          client.set(open, "Article", article(0, "Twice"), article(-1, "New"));
      assertThat(second.text("Error")).contains("duplicate");
      client.process(open);
      assertThat(client.results(open, "Article").all("Outcome"))
          .containsExactly("Updated", "Rejected", "Created");
      assertThat(client.process(killed).text("CreatedCount"))
          .isEqualTo(Integer.toString(CALLS * PER_CALL));
    }
  }

  private static String article(int number, String name) {
    return element("Article", "ArticleNo", number, "Name", name);
  }
}
