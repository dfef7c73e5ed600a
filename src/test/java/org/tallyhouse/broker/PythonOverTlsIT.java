package org.tallyhouse.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.testing.Programs;

/** The broker as senders on other machines reach it. It needs no application server. */
@Tag("packaged")
@Tag("external")
class PythonOverTlsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"amqp", "stomp"})
  void pythonSenderReachesItOverTlsAndItsMessagesOutlastARestart(String protocol) throws Exception {
    try (TestBroker broker = TestBroker.withTlsIn(folder)) {
      broker.logins.checkWith((user, _) -> Optional.of(new Logins.Login(user, () -> true)));
      ProcessBuilder sender =
          new ProcessBuilder(
              System.getProperty("test.python", "/usr/bin/python3"),
              "examples/python-sender/send_stock.py",
              protocol + "://localhost:" + broker.port,
              "N",
              "SHOP",
              "examples/jms-sender/count.txt");
      sender.environment().put("TALLYHOUSE_USER", "wms");
      sender.environment().put("TALLYHOUSE_PASSWORD", "its own password");
      sender.environment().put("TALLYHOUSE_CERTIFICATE", folder.resolve("server.pem").toString());

      Programs.run(sender);
      broker.restart();

      assertThat(broker.senderQueue().getMessageCount()).isEqualTo(2);
      assertThat(
              broker
                  .senderQueue()
                  .peekFirstMessage()
                  .getMessage()
                  .getStringProperty("TallyhouseSender"))
          .isEqualTo("wms");
    }
  }
}
