package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.tallyhouse.inventory.changes.Mirror;
import org.tallyhouse.subscriptions.WebhookReceiver;
import org.tallyhouse.testing.Installation;

/** Two shops: one follows the change feed from any server, and one gets only webhooks. */
final class Mirrors extends Sender {
  private final Mirror byCursor = new Mirror();
  private final WebhookReceiver byWebhooks;
  private final String subscription;
  private String cursor = "";
  private int changes;

  /** Must be made before any stock is sent. */
  Mirrors(List<Installation> servers, long seed) {
    super(servers, seed);
    try {
      byWebhooks = new WebhookReceiver();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Random faults = new Random(seed);
    byWebhooks.answer = _ -> faults.nextInt(20) == 0 ? 503 : 204;
    subscription = byWebhooks.subscribe(servers.getFirst().admin(), "shop");
  }

  @Override
  void sendOne() {
    untilAcknowledged(server -> readOn(server, 1));
  }

  /** Returns whether there were any changes. Each must begin where the one before it ended. */
  private boolean readOn(Installation server, int wait) {
    String path = "/inventory/changes?limit=1000&wait=%d&after=%s".formatted(wait, cursor);
    JsonObject page = answered(server.admin().get(path)).ok().json();
    List<JsonObject> items = page.getJsonArray("items").getValuesAs(JsonObject.class);
    items.forEach(byCursor::takeInOrder);
    changes += items.size();
    cursor = page.getString("next");
    return !items.isEmpty();
  }

  /** Comes after the checks of those who send stock, which wait for their loads. */
  @Override
  String check(Installation server) {
    try (byWebhooks) {
      boolean more = true;
      while (more) {
        more = readOn(server, 0);
      }
      Map<String, String> stock =
          Mirror.of(server.admin().list("/inventory/supplies?limit=1000")).supplies();
      assertThat(byCursor.supplies()).as("the mirror by cursor").isEqualTo(stock);
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> server.admin().json(subscription).getInt("backlog") == 0);
      assertThat(byWebhooks.mirror.supplies()).as("the mirror by webhooks").isEqualTo(stock);
      server.admin().delete(subscription).ok();
      return changes + " changes in two mirrors";
    }
  }
}
