package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.staging.soap.SoapClient.element;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tallyhouse.staging.soap.SoapClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;

/** Imports articles over SOAP: some new ones each time, and a new name for one that all share. */
final class Imports extends Sender {
  private static final int CALLS = 2;

  private final SoapClient client;
  private final String name;
  private final int rows;
  private final List<String> committed = new ArrayList<>();

  Imports(List<Installation> servers, long seed, String name, int rows) {
    super(servers, seed);
    this.client = new SoapClient(servers.getFirst(), name);
    this.name = name;
    this.rows = rows;
  }

  @Override
  void sendOne() {
    String transaction = call(SoapClient::begin);
    for (int batch = 0; batch < CALLS; batch++) {
      String prefix = name + "-" + committed.size() + "-" + batch + "-";
      String articles =
          IntStream.range(0, rows)
                  .mapToObj(i -> element("Article", "ArticleNo", prefix + i, "Name", "New"))
                  .collect(Collectors.joining())
              + (batch == 0 ? element("Article", "ArticleNo", name, "Name", transaction) : "");
      call(soap ->
          soap.call(
                  "SetArticleData",
                  "TransactionGuid",
                  transaction,
                  "Rows",
                  articles,
                  "BatchId",
                  prefix)
              .http()
              .ok());
    }
    call(soap -> soap.commit(transaction).http().ok());
    committed.add(transaction);
  }

  private <T> T call(Function<SoapClient, T> operation) {
    return untilAcknowledged(server ->
        operation.apply(
            client.at(
                server,
                reply -> {
                  if (answered(reply).text().contains("Code>TryAgain<")) {
                    throw new TryAgain();
                  }
                })));
  }

  @Override
  String check(Installation server) {
    ApiClient admin = server.admin();
    for (int i = 0; i < committed.size(); i++) {
      String path = "/staging/transactions/" + committed.get(i);
      JsonObject counts =
          await()
              .pollDelay(Duration.ZERO)
              .atMost(Duration.ofMinutes(3))
              .until(
                  () -> admin.json(path),
                  status -> status.getString("processingStatus").equals("Processed"))
              .getJsonArray("entities")
              .getJsonObject(0);
      int shared = i == 0 ? 1 : 0;
      assertThat(
              List.of(
                  counts.getInt("received"), counts.getInt("created"), counts.getInt("updated")))
          .as(path)
          .containsExactly(CALLS * rows + 1, CALLS * rows + shared, 1 - shared);
    }
    assertThat(admin.list("/catalog/Article?limit=1000&keyPrefix=" + name + "-"))
        .hasSize(committed.size() * CALLS * rows);
    assertThat(admin.json("/catalog/Article/" + name).getJsonObject("fields").getString("Name"))
        .isEqualTo(committed.getLast());
    return committed.size() + " imports";
  }
}
