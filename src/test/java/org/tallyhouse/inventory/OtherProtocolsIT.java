package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerTest;

/** Senders that speak AMQP 1.0 and STOMP, with Qpid Proton and stomp.py. */
@Tag("external")
class OtherProtocolsIT extends ServerTest {
  private static final String PYTHON = System.getProperty("test.python", "/usr/bin/python3");
  private static final String USER = "python-sender";
  private static final String PASSWORD = "pass:wörd\\ 1";

  private final StockClient client = new StockClient(server());
  private final String node = unique("N");

  @BeforeAll
  static void createUser() {
    String user = "{\"name\": \"%s\", \"password\": \"%s\", \"role\": \"integration\"}";
    admin().post("/users", user.formatted(USER, PASSWORD.replace("\\", "\\\\"))).ok();
  }

  /** Runs a case of the script, which uses this test's node as its group id too. */
  private String run(String name, String user, String password) {
    String port = Integer.toString(server().jmsPort());
    return Programs.run(
        PYTHON,
        "src/test/resources/senders/clients.py",
        name,
        port,
        user,
        URLEncoder.encode(password, UTF_8),
        node);
  }

  private static void assertNoLargeMessageIsLeft() {
    await()
        .untilAsserted(() ->
            assertThat(server().home().resolve("broker/data/largemessages")).isEmptyDirectory());
  }

  @ParameterizedTest
  @ValueSource(strings = {"amqp", "stomp"})
  void exampleSenderSyncsAsFeeder(String protocol) {
    ProcessBuilder sender =
        new ProcessBuilder(
            PYTHON,
            "examples/python-sender/send_stock.py",
            protocol + "://127.0.0.1:" + server().jmsPort(),
            node,
            "SHOP",
            "examples/jms-sender/count.txt");
    sender.environment().put("TALLYHOUSE_USER", "feeder");
    sender.environment().put("TALLYHOUSE_PASSWORD", server().secret("jms-password"));

    String group = Programs.run(sender).strip();

    assertThat(client.settled(group).getString("state")).isEqualTo("APPLIED");
    assertThat(client.stock(node))
        .isEqualTo(Map.of("MUG-WHITE", 14, "TEA-ASSAM", 31, "KETTLE-1L", 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"amqp", "stomp"})
  void everyKindOfBodyArrivesInItsOrderAndUnderItsTrueSender(String protocol) {
    Instant before = Instant.now();

    String printed = run(protocol + "_bodies", USER, PASSWORD);

    JsonObject load = client.settled(node);
    assertThat(load.getString("state")).as(printed + load).isEqualTo("APPLIED");
    assertThat(load.getString("sentBy")).isEqualTo(USER);
    assertThat(Instant.parse(load.getString("receivedAt"))).isAfter(before);
    assertThat(client.stock(node))
        .containsOnlyKeys(
            "É-text 日本", "É-binary", "É-data", "É-charset", "É-large text", "É-large data");
    assertNoLargeMessageIsLeft();
  }

  @Test
  void amqpSenderIsRefusedWhatIsTooLargeOrNotItsOwn() {
    assertThat(run("amqp_refusals", USER, PASSWORD).lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("larger than 16 MB"),
            line -> assertThat(line).contains("earlier message"),
            line -> assertThat(line).contains("permission"),
            line -> assertThat(line).contains("permission"));
    assertNoLargeMessageIsLeft();
  }

  @Test
  void stompSenderIsRefusedWhatIsTooLargeOrNotItsOwn() {
    assertThat(run("stomp_refusals", USER, PASSWORD))
        .containsSubsequence(
            "exceeds maximum",
            "exceeds maximum",
            "Error sending message",
            "Error creating subscription");
  }

  @Test
  void wrongPasswordIsRefused() {
    assertThat(run("logins", USER, "not the password"))
        .containsSubsequence("refused", "refused")
        .doesNotContain("accepted");
  }
}
