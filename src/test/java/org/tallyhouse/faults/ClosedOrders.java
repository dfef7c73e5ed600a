package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;

/** Sends closed orders, which the archive takes at once. */
final class ClosedOrders extends Sender {
  private final String enterprise;
  private final int mostLines;
  private final List<Integer> sizes = new ArrayList<>();

  ClosedOrders(List<Installation> servers, long seed, String enterprise, int mostLines) {
    super(servers, seed);
    this.enterprise = enterprise;
    this.mostLines = mostLines;
    servers
        .getFirst()
        .admin()
        .put(
            "/agents/ORDER_ARCHIVE/criteria",
            "{\"RetentionDays\": \"0\", \"ScheduleTriggerTimeInterval\": \"PT2S\"}")
        .ok();
  }

  private static String lines(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i ->
            "<OrderLine PrimeLineNo=\"%d\" OrderedQty=\"%d\"><Item ItemID=\"I%1$d\"/></OrderLine>"
                .formatted(i, count))
        .collect(Collectors.joining("", "<OrderLines>", "</OrderLines>"));
  }

  @Override
  void sendOne() {
    int count = 1 + random.nextInt(mostLines);
    String order =
        "<Order EnterpriseCode='%s' OrderNo='%d' Status='Closed'>%s</Order>"
            .formatted(enterprise, sizes.size(), lines(count));
    int before = retries();
    ApiClient.Reply reply =
        untilAcknowledged(server -> answered(server.admin().post("/orders", order)));
    // An attempt that got no answer may have been saved and archived since.
    if (reply.status() != 409 || retries() == before) {
      reply.ok();
    }
    sizes.add(count);
  }

  @Override
  String check(Installation server) {
    ApiClient admin = server.admin();
    await()
        .atMost(Duration.ofMinutes(3))
        .until(() ->
            admin.list("/orders?limit=1000&status=archived&enterpriseCode=" + enterprise).size()
                == sizes.size());
    for (int i = 0; i < sizes.size(); i++) {
      assertThat(admin.get("/orders/" + enterprise + "/" + i).ok().text())
          .contains(lines(sizes.get(i)))
          .containsOnlyOnce("<OrderAudit ");
    }
    return sizes.size() + " archived orders";
  }
}
