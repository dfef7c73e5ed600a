package org.tallyhouse.platform.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.staging.soap.SoapClient;
import org.tallyhouse.testing.ServerTest;

class SlowSendersIT extends ServerTest {
  private static final String PASSWORD = "password of the slow";

  private final String user = unique("slow");
  private final SoapClient soap = new SoapClient(server(), admin(), user, PASSWORD);

  @Test
  void unfinishedBodiesHoldUpNobodyNotEvenTheirOwnUser() throws IOException {
    List<SlowSender> slow = new ArrayList<>();
    try {
      for (int i = 0; i < 4; i++) {
        slow.add(SlowSender.soap(server(), user, PASSWORD));
        slow.add(new SlowSender(server(), "/api/orders", user, PASSWORD, "<Order>"));
      }
      String[] rows =
          IntStream.range(0, 5000)
              .mapToObj(i -> SoapClient.element("Article", "ArticleNo", user + i, "Name", "a"))
              .toArray(String[]::new);
      String order =
          "<Order EnterpriseCode='%s' OrderNo='1'>%s</Order>".formatted(user, " ".repeat(1 << 20));

      assertThat(soap.set(soap.begin(), "Article", rows).text("SavedCount")).isEqualTo("5000");
      assertThat(admin().as(user, PASSWORD).post("/orders", order).status()).isEqualTo(201);
    } finally {
      for (SlowSender sender : slow) {
        sender.close();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/api/orders", "/api/inventory/loads", "SOAP"})
  void aBodyThatEndsEarlyIsNotBlamedOnTheDisk(String path) throws IOException {
    try (SlowSender sender =
        path.equals("SOAP")
            ? SlowSender.soap(server(), user, PASSWORD)
            : new SlowSender(server(), path, user, PASSWORD, "<A>")) {
      assertThat(sender.hangUp()).contains("The connection ended").doesNotContain("disk");
    }
  }

  @Test
  void manyListsDoNotGetPastTheLimitOfRows() {
    String rows = "<Article/>".repeat(40_000);

    assertThat(soap.call("SetArticleData", "Rows", rows, "Rows", rows).faultCode())
        .isEqualTo("TooManyRows");
  }
}
