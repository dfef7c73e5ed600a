package org.tallyhouse.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.message;

import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.function.Executable;
import org.tallyhouse.inventory.StockClient;

/** The upgrade cases about loads that come by JMS. Each load's group id is its ship node too. */
final class MessageCases {
  static final List<UpgradeCase> ALL =
      List.of(
          new UpgradeCase("a waiting load is mended and applied", MessageCases::waitingLoad),
          new UpgradeCase("an open load knows a repeat and finishes", MessageCases::openLoad),
          new UpgradeCase("an applied load knows its repeats", MessageCases::appliedLoad));

  private MessageCases() {}

  private static Executable waitingLoad(StockClient client) {
    String group = "JMS-WAITING";
    String bad = numbered(group, 2, item("B", "two"));
    client.send(numbered(group, 1, item("A", 1)), bad, eof(group, "MessageCount='2'"));
    assertThat(client.settled(group).getString("state")).isEqualTo("WAITING");
    String errors = "/errors?state=OPEN&groupId=" + group;
    SavedLists saved = new SavedLists(client.api(), errors);
    return () -> {
      saved.assertUnchanged();
      client.send(bad);
      client.awaitLoad("groupId=" + group, load -> load.getInt("repeats") == 1);
      JsonObject error =
          client.api().list(errors).stream()
              .filter(each -> each.getString("messageType").equals("Items"))
              .findFirst()
              .orElseThrow();
      String path = "/errors/" + error.getInt("id");
      assertThat(client.api().get(path + "/message").ok().text()).isEqualTo(bad);
      client.api().put(path + "/message", numbered(group, 2, item("B", 2))).ok();
      client.api().post(path + "/reprocess").ok();
      assertThat(client.settled(group).getString("state")).isEqualTo("APPLIED");
      assertThat(client.stock(group)).isEqualTo(Map.of("A", 1, "B", 2));
    };
  }

  private static Executable openLoad(StockClient client) {
    String group = "JMS-OPEN";
    String first = numbered(group, 1, item("A", 1));
    client.send(first);
    client.awaitLoad("groupId=" + group, load -> load.getInt("messages") == 1);
    return () -> {
      client.send(first, numbered(group, 2, item("B", 2)), eof(group, "MessageCount='2'"));
      JsonObject load = client.settled(group);
      assertThat(load.getString("state")).isEqualTo("APPLIED");
      assertThat(load.getInt("repeats")).isEqualTo(1);
      assertThat(client.stock(group)).isEqualTo(Map.of("A", 1, "B", 2));
    };
  }

  private static Executable appliedLoad(StockClient client) {
    String group = "JMS-APPLIED";
    String[] messages = {numbered(group, 1, item("A", 1)), eof(group, "MessageCount='1'")};
    client.send(messages);
    assertThat(client.settled(group).getString("state")).isEqualTo("APPLIED");
    return () -> {
      client.send(messages);
      client.awaitLoad("groupId=" + group, load -> load.getInt("repeats") == 2);
      assertThat(client.api().list("/errors?groupId=" + group)).isEmpty();

      client.send(numbered(group, 1, item("A", 2)));
      await().until(() -> client.api().list("/errors?groupId=" + group).size() == 1);
      assertThat(client.stock(group)).isEqualTo(Map.of("A", 1));
    };
  }

  private static String numbered(String group, int sequence, String items) {
    return message(group, group, COMPLETE + " MessageSequence='" + sequence + "'", items);
  }
}
