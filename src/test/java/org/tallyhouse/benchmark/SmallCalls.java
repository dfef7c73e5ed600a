package org.tallyhouse.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tallyhouse.console.ConsoleClient;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ApiClient;

/** Times the small things that users do all day, on the ship node and the load that are largest. */
final class SmallCalls {
  private static final int WARM_UP = 25;
  private static final int TIMES = 15;
  private static final String ITEM = "SKU-00000400";

  private final StockClient client;
  private final Map<String, Double> medians = new LinkedHashMap<>();
  private int round;

  SmallCalls(StockClient client) {
    this.client = client;
  }

  /** The median seconds of each call. */
  Map<String, Double> time() throws Exception {
    ApiClient api = client.api();
    JsonObject largest =
        Collections.max(
            api.list("/inventory/loads"),
            Comparator.comparingInt(load -> load.getInt("differences")));
    String node = largest.getString("shipNode");
    String group = largest.getString("groupId");
    ConsoleClient console = new ConsoleClient(client.server().http());
    console.logIn("admin", client.server().secret("admin-password"));
    for (String page :
        List.of(
            "overview",
            "loads",
            "load?id=LOAD",
            "load?tab=items&id=LOAD",
            "stock?node=NODE",
            "stock?item=SKU-000004",
            "item?id=" + ITEM,
            "item?tab=history&id=" + ITEM,
            "nodes",
            "errors",
            "agents",
            "rollout",
            "orders",
            "orders?customer=C7",
            "orders?number=500",
            "orders?status=shipped")) {
      time(
          "Page " + page,
          () -> console.get(page.replace("NODE", node).replace("LOAD", group)).ok());
    }
    for (String list :
        List.of(
            "/inventory/supplies?shipNode=NODE",
            "/inventory/supplies?itemId=" + ITEM,
            "/inventory/loads/LOAD/differences",
            "/inventory/loads/LOAD/items",
            "/inventory/history",
            "/orders",
            "/orders?from=2020-01-01&to=2020-01-01")) {
      time("GET " + list, () -> api.get(list.replace("NODE", node).replace("LOAD", group)).ok());
    }
    time(
        "One adjustment",
        () -> api.post("/inventory/adjustments", StockXml.adjustment(node, "SMALL", 1, "")).ok());
    for (String where : List.of(node, "SMALL")) {
      boolean partial = where.equals(node);
      time(
          "A load of 100 supplies, "
              + (partial ? "partial, in the largest node" : "complete, of a small node"),
          () -> {
            String file =
                StockXml.file(
                    where,
                    partial ? StockXml.PARTIAL : StockXml.COMPLETE,
                    StockXml.items(0, 100, ++round));
            String path =
                "/inventory/loads/"
                    + client.upload("small", file.getBytes(UTF_8)).ok().json().getString("groupId");
            await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(3))
                .until(() -> StockClient.rests(api.json(path)));
            assertThat(api.json(path).getInt("differences")).isEqualTo(100);
          });
    }
    return medians;
  }

  private void time(String name, Figures.Work call) throws Exception {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < WARM_UP + TIMES; i++) {
      times.add(Figures.seconds(call));
    }
    medians.put(name, Figures.median(times.subList(WARM_UP, times.size())));
  }
}
