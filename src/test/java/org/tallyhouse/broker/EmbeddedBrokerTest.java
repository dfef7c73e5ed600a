package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.broker.TestBroker.frame;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedBrokerTest {
  private static final String SEND =
      "SEND\ndestination:/queue/LoadInventoryMismatch\nreceipt:1\n\n";

  @TempDir Path folder;

  @Test
  void senderReachesItOverTlsByTrustingTheGeneratedCertificate() throws Exception {
    String url = "tcp://localhost:%d?sslEnabled=true&trustStoreType=PEM&trustStorePath=%s";
    try (TestBroker broker = TestBroker.withTlsIn(folder);
        var factory =
            new ActiveMQConnectionFactory(
                url.formatted(broker.port, folder.resolve("server.pem")));
        JMSContext jms = factory.createContext("feeder", "feed")) {
      jms.createProducer().send(jms.createQueue(EmbeddedBroker.SENDER_QUEUE), "<EOF/>");

      await().until(() -> broker.senderQueue().getMessageCount() == 1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LoadInventoryMismatch",
        "LoadInventoryMismatch::LoadInventoryMismatch",
        "/queue/LoadInventoryMismatch"
      })
  void everyNameOfTheQueueLeadsThroughTheGate(String name) throws Exception {
    try (TestBroker broker = TestBroker.in(folder);
        ActiveMQConnectionFactory factory = broker.newFactory();
        JMSContext feeder = factory.createContext("feeder", "feed");
        JMSContext application = factory.createContext(BrokerUsers.APPLICATION, "own")) {
      Queue queue = feeder.createQueue(name);
      assertThatThrownBy(() -> feeder.createProducer().send(queue, new byte[34 << 20]))
          .hasMessageContaining("larger than 16 MB");
      feeder
          .createProducer()
          .setPriority(9)
          .setTimeToLive(60_000)
          .setProperty("TallyhouseArrivedAt", 1L)
          .setProperty("TallyhouseSender", "wms")
          .send(queue, "<EOF/>");

      Queue own = application.createQueue(EmbeddedBroker.SENDER_QUEUE);
      Message message = application.createConsumer(own).receive(30_000);
      assertThat(message.getBody(String.class)).isEqualTo("<EOF/>");
      assertThat(message.getJMSPriority()).isEqualTo(4);
      assertThat(message.getJMSExpiration()).isZero();
      assertThat(message.getLongProperty("TallyhouseArrivedAt")).isGreaterThan(1);
      assertThat(message.propertyExists("TallyhouseSender")).isFalse();
      await().untilAsserted(() -> assertThat(broker.largeMessages()).isEmpty());
    }
  }

  @Test
  void subscriberReadsOnlySubscribersQueuesAndAFullOneRefusesMore() throws Exception {
    try (TestBroker broker = TestBroker.in(folder);
        ActiveMQConnectionFactory factory = broker.newFactory();
        JMSContext feeder = factory.createContext("feeder", "feed");
        JMSContext subscriber = factory.createContext("subscriber", "read");
        JMSContext application = factory.createContext(BrokerUsers.APPLICATION, "own")) {
      Queue shop = application.createQueue("shop");
      assertThatThrownBy(() -> feeder.createProducer().send(shop, "x"))
          .hasMessageContaining("permission");
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 100; i++) {
                  application.createProducer().send(shop, new byte[50_000]);
                }
              })
          .hasMessageContaining("is full");

      assertThatThrownBy(() -> feeder.createConsumer(shop)).hasMessageContaining("permission");

      for (String name : List.of("LoadInventoryMismatch", "LoadInventoryFiles", "made-up")) {
        Queue other = subscriber.createQueue(name);
        assertThatThrownBy(() -> subscriber.createConsumer(other))
            .hasMessageContaining("permission");
        assertThatThrownBy(() -> subscriber.createProducer().send(other, "x"))
            .hasMessageContaining("permission");
      }
      for (String name :
          List.of(
              "/queue/LoadInventoryMismatch",
              "/queue/LoadInventoryMismatch::LoadInventoryMismatch",
              "shop::LoadInventoryMismatch",
              "#")) {
        String subscribe = "SUBSCRIBE\nid:1\nreceipt:1\ndestination:" + name + "\n\n\0";
        try (Socket stomp = broker.stomp("subscriber", "read", subscribe)) {
          assertThat(frame(stomp)).startsWith("CONNECTED");
          assertThat(frame(stomp)).as(name).startsWith("ERROR");
        }
      }
      assertThat(subscriber.createConsumer(shop).receiveBody(byte[].class, 30_000)).hasSize(50_000);
    }
  }

  @Test
  void loginsThatWaitForTheirPasswordHoldUpNobodyElse() throws Exception {
    AtomicInteger waiting = new AtomicInteger();
    CompletableFuture<Optional<Logins.Login>> verdict = new CompletableFuture<>();
    List<Socket> guessers = new ArrayList<>();
    List<CompletableFuture<Throwable>> refusals = new ArrayList<>();
    try (TestBroker broker = TestBroker.in(folder);
        ActiveMQConnectionFactory factory = broker.newFactory()) {
      verdict.completeOnTimeout(Optional.empty(), 25, TimeUnit.SECONDS);
      broker.logins.checkWith((_, _) -> {
        waiting.incrementAndGet();
        return verdict.join();
      });
      // These are more than the broker has threads for its connections, or for its other work.
      for (int i = 0; i < 40; i++) {
        guessers.add(broker.stomp("wms", "guess", ""));
        refusals.add(
            CompletableFuture.supplyAsync(() -> guess(broker), Thread.ofPlatform()::start));
      }
      await().atMost(Duration.ofSeconds(20)).until(() -> waiting.get() == 80);

      try (JMSContext jms = factory.createContext("feeder", "feed");
          Socket stomp = broker.stomp("feeder", "feed", SEND + "<EOF/>\0")) {
        jms.createProducer().send(jms.createQueue(EmbeddedBroker.SENDER_QUEUE), "<EOF/>");
        assertThat(frame(stomp)).startsWith("CONNECTED");
        await().until(() -> broker.senderQueue().getDurableMessageCount() == 2);
      }
      assertThat(verdict.complete(Optional.empty())).as("they were still waiting").isTrue();
      assertThat(refusals)
          .map(CompletableFuture::join)
          .hasOnlyElementsOfType(JMSSecurityRuntimeException.class);
      for (Socket guesser : guessers) {
        try (guesser) {
          assertThat(frame(guesser)).startsWith("ERROR");
        }
      }
    }
  }

  /** A factory makes only one connection at a time, so each guess has its own. */
  private static Throwable guess(TestBroker broker) {
    try (ActiveMQConnectionFactory factory = broker.newFactory()) {
      return catchThrowable(() -> factory.createContext("wms", "guess"));
    }
  }

  @Test
  void idleStompConnectionIsClosedOnceItsLoginNoLongerHolds() throws Exception {
    AtomicBoolean holds = new AtomicBoolean(true);
    try (TestBroker broker = TestBroker.in(folder)) {
      broker.logins.checkWith((user, _) -> Optional.of(new Logins.Login(user, holds::get)));
      broker.logins.start();
      try (Socket stomp = broker.stomp("wms", "its own password", SEND + "<EOF/>\0")) {
        assertThat(frame(stomp)).startsWith("CONNECTED");
        assertThat(frame(stomp)).startsWith("RECEIPT");

        holds.set(false);

        assertThat(stomp.getInputStream().readAllBytes()).asString().isBlank();
      }
    }
  }

  @Test
  void stompConnectionsShareABudgetForLargeFramesUntilTheyEnd() throws Exception {
    String large = SEND + "x".repeat(16 << 20) + "\0";
    List<Socket> senders = new ArrayList<>();
    try (TestBroker broker = TestBroker.in(folder)) {
      for (int i = 0; i < 4; i++) {
        senders.add(broker.stomp("feeder", "feed", large));
        assertThat(frame(senders.getLast())).startsWith("CONNECTED");
        assertThat(frame(senders.getLast())).startsWith("RECEIPT");
      }

      assertThat(answerTo(broker, large)).contains("again later");
      assertThat(answerTo(broker, SEND + "<EOF/>\0")).startsWith("RECEIPT");
      for (Socket sender : senders) {
        sender.close();
      }
      await().until(() -> answerTo(broker, large).startsWith("RECEIPT"));
    }
  }

  private static String answerTo(TestBroker broker, String send) throws IOException {
    try (Socket sender = broker.stomp("feeder", "feed", "")) {
      frame(sender);
      // A broker that refuses the frame hangs up before all of it is written.
      CompletableFuture<Throwable> _ =
          CompletableFuture.supplyAsync(
              () -> catchThrowable(() -> sender.getOutputStream().write(send.getBytes(UTF_8))));
      return frame(sender);
    }
  }
}
