package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.tallyhouse.testing.Installation;

/** Keeps senders sending, each on a thread of its own, and then checks what came of it. */
final class Traffic {
  private final List<Sender> senders;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<CompletableFuture<Void>> running;
  private volatile boolean stopping;

  Traffic(List<Sender> senders, Duration pause) {
    this.senders = senders;
    this.running =
        senders.stream()
            .map(sender ->
                CompletableFuture.runAsync(
                    () -> {
                      do {
                        sender.sendOne();
                        Sender.pause(pause);
                      } while (!stopping);
                    },
                    threads))
            .toList();
  }

  /** One sender of each kind. */
  static Traffic ofEveryKind(List<Installation> servers, long seed) {
    StockTruth truth = new StockTruth();
    return new Traffic(
        List.of(
            new Counts(servers, seed + 1, truth, false),
            new Counts(servers, seed + 2, truth, true),
            new Sales(servers, seed + 3, truth),
            new Imports(servers, seed + 4, "erp", 50),
            new ClosedOrders(servers, seed + 5, "SHOP", 40),
            new Mirrors(servers, seed + 6)),
        Duration.ofMillis(500));
  }

  /** Throws what a sender has met, if one has given up. */
  void checkSenders() {
    running.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
  }

  void stop() {
    stopping = true;
    threads.shutdown();
  }

  /** Returns what was sent and found right. */
  String stopAndCheck(Installation server) {
    stop();
    running.forEach(CompletableFuture::join);
    String sent =
        senders.stream().map(sender -> sender.check(server)).collect(Collectors.joining(", "));
    assertThat(server.admin().list("/errors")).isEmpty();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() ->
            server
                    .home()
                    .resolve("inventory/work")
                    .toFile()
                    .list((_, name) -> !name.startsWith("."))
                    .length
                == 0);
    return sent + "; " + senders.stream().mapToInt(Sender::retries).sum() + " calls were repeated";
  }
}
