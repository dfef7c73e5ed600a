package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.staging.soap.SoapClient.element;

import jakarta.json.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.benchmark.staging.StagingPeer;
import org.tallyhouse.staging.soap.SoapClient;
import org.tallyhouse.testing.ServerProcess;

/**
 * A million articles from Begin to Processed, one call after another, in turn with a plain
 * endpoint.
 */
@Tag("packaged")
@Tag("benchmark")
class StagingBenchmarkIT {
  private static final int ARTICLES = Integer.getInteger("benchmark.articles", 1_000_000);
  private static final int PER_CALL = 10_000;

  @Test
  void importsAndThenAgainUnchanged(@TempDir Path folder) throws Exception {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, ARTICLES).boxed().toList());
    Collections.shuffle(numbers, new Random(1));
    List<String> calls = new ArrayList<>();
    for (int from = 0; from < ARTICLES; from += PER_CALL) {
      calls.add(
          numbers.subList(from, Math.min(from + PER_CALL, ARTICLES)).stream()
              .map(StagingBenchmarkIT::article)
              .collect(Collectors.joining()));
    }
    String summary =
        ARTICLES + " " + numbers.stream().mapToLong(number -> number % 1000 * 100 + 95).sum() / 100;
    try (ServerProcess server = ServerProcess.unpack("staging-benchmark", Map.of()).start();
        StagingPeer peer = new StagingPeer(Figures.peersDatabase(folder))) {
      SoapClient client = new SoapClient(server.installation(), "erp");
      for (String outcome : List.of("Created", "Unchanged")) {
        double ours =
            Figures.seconds(() -> {
              String transaction = client.begin();
              calls.forEach(rows -> client.set(transaction, "Article", rows).http().ok());
              assertThat(client.process(transaction).text(outcome + "Count"))
                  .isEqualTo(Integer.toString(ARTICLES));
            });
        double theirs =
            Figures.seconds(() -> {
              calls.forEach(rows -> peer.call("set", rows));
              peer.call("commit", "");
            });
        assertThat(peer.summary()).isEqualTo(summary);
        Figures.report(
            "Staging " + ARTICLES + " articles, " + outcome, ours, "JAX-WS and JPA", theirs);
      }
      for (int number : numbers.subList(0, 200)) {
        JsonObject fields =
            server
                .installation()
                .admin()
                .json("/catalog/article/" + key(number))
                .getJsonObject("fields");
        assertThat(fields.getString("Name") + " " + fields.getString("Price"))
            .isEqualTo("Article " + number + " " + number % 1000 + ".95");
      }
    }
  }

  private static String key(int number) {
    return "ART-" + (10_000_000 + number);
  }

  private static String article(int number) {
    return element(
        "Article",
        "ArticleNo",
        key(number),
        "Name",
        "Article " + number,
        "Description",
        "A plain description of the article " + number,
        "UnitOfMeasure",
        "EACH",
        "Price",
        number % 1000 + ".95",
        "Currency",
        "EUR",
        "Gtin",
        4_000_000_000_000L + number,
        "IsActive",
        true);
  }
}
