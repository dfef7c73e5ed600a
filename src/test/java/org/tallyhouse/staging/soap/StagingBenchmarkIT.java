package org.tallyhouse.staging.soap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.staging.soap.SoapClient.element;

import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerProcess;

/** Times a million articles from Begin to Processed, sent in one call after another. */
@Tag("packaged")
@Tag("benchmark")
class StagingBenchmarkIT {
  private static final int ARTICLES = Integer.getInteger("benchmark.articles", 1_000_000);
  private static final int PER_CALL = 10_000;

  @Test
  void importsAMillionArticlesAndThenAgainUnchanged() {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, ARTICLES).boxed().toList());
    Collections.shuffle(numbers, new Random(1));
    List<String> calls = new ArrayList<>();
    for (int from = 0; from < ARTICLES; from += PER_CALL) {
      calls.add(
          numbers.subList(from, Math.min(from + PER_CALL, ARTICLES)).stream()
              .map(StagingBenchmarkIT::article)
              .collect(Collectors.joining()));
    }

    try (ServerProcess server = ServerProcess.unpack("staging-benchmark", Map.of()).start()) {
      SoapClient client = new SoapClient(server.installation(), "erp");
      time(client, calls, "first import", "CreatedCount");
      time(client, calls, "again unchanged", "UnchangedCount");

      ApiClient admin = server.installation().admin();
      for (int number : numbers.subList(0, 20)) {
        JsonObject fields = admin.json("/catalog/article/" + key(number)).getJsonObject("fields");
        assertThat(fields.getString("Name")).isEqualTo("Article " + number);
        assertThat(fields.getString("Price")).isEqualTo(number % 1000 + ".95");
      }
    }
  }

  private static void time(SoapClient client, List<String> calls, String name, String count) {
    long start = System.nanoTime();
    String transaction = client.begin();
    calls.forEach(rows -> client.set(transaction, "Article", rows).http().ok());
    long sent = System.nanoTime();
    SoapClient.Answer status = client.process(transaction);
    long end = System.nanoTime();

    assertThat(status.text(count)).isEqualTo(Integer.toString(ARTICLES));
    System.out.printf(
        Locale.ROOT,
        "Staging %,d articles on %s, %s: %.1f s (sending %.1f s, import %.1f s)%n",
        ARTICLES,
        Postgres.isChosen() ? "PostgreSQL" : "Derby",
        name,
        (end - start) / 1e9,
        (sent - start) / 1e9,
        (end - sent) / 1e9);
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
