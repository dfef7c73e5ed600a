package org.tallyhouse.inventory.timerule;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.changes.FeedReader;
import org.tallyhouse.inventory.changes.Mirror;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.timerule.Arrival.Load;
import org.tallyhouse.inventory.timerule.Arrival.Request;
import org.tallyhouse.subscriptions.SubscriptionRig;
import org.tallyhouse.subscriptions.WebhookReceiver;

/**
 * While several nodes get random counts and adjustments at once, late ones and repeats too, copies
 * that are fed only by the change feed end equal to the stock. {@code -Dtest.seeds} runs more.
 */
@Tag("database")
class MirrorsPropertyTest {
  private static final int NODES = 3;

  private static InventoryRig rig;
  private static SubscriptionRig server;
  private static SubscriptionRig secondServer;

  @BeforeAll
  static void start() {
    rig = new InventoryRig(Map.of());
    server = new SubscriptionRig(rig, Map.of());
    secondServer = new SubscriptionRig(rig, Map.of());
  }

  @AfterAll
  static void stop() {
    server.close();
    secondServer.close();
    rig.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("test.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void mirrorsEndEqualToTheStock(int seed) throws IOException {
    Random random = new Random(seed);
    List<NodeFeed> nodes = Stream.generate(() -> new NodeFeed(rig, "GOOD")).limit(NODES).toList();
    String[] names = nodes.stream().map(NodeFeed::name).toArray(String[]::new);
    try (WebhookReceiver shop = new WebhookReceiver()) {
      Random faults = new Random(seed);
      shop.answer = _ -> faults.nextInt(4) == 0 ? 503 : 204;
      long id = server.subscribe(shop, 5 + random.nextInt(40), names);
      FeedReader fromStart = new FeedReader(rig, names);
      Mirror exact = new Mirror();
      FeedReader fromLater = null;
      Mirror converging = null;

      CompletableFuture<Void> traffic =
          CompletableFuture.allOf(
              IntStream.range(0, NODES)
                  .mapToObj(i ->
                      CompletableFuture.runAsync(
                          () -> feed(nodes.get(i), seed * NODES + i),
                          task -> new Thread(task).start()))
                  .toArray(CompletableFuture<?>[]::new));
      do {
        Mirror.json(fromStart.next(1 + random.nextInt(8))).forEach(exact::takeInOrder);
        if (fromLater == null && (exact.supplies().size() > 3 || traffic.isDone())) {
          fromLater = new FeedReader(rig, names);
          converging = Mirror.of(rig, names);
        }
        server.subscriptions.resume(Caller.SYSTEM, id);
        LockSupport.parkNanos(random.nextInt(20_000_000));
      } while (!traffic.isDone() || fromLater == null);
      traffic.join();

      Mirror.json(fromStart.rest(7)).forEach(exact::takeInOrder);
      Mirror.json(fromLater.rest(100)).forEach(converging::take);
      server.await(id, _ -> server.subscriptions.resume(Caller.SYSTEM, id).backlog() == 0);
      server.subscriptions.remove(Caller.SYSTEM, id);

      Map<String, String> stock = Mirror.of(rig, names).supplies();
      assertThat(stock).isNotEmpty();
      assertThat(exact.supplies()).as("by the cursor").isEqualTo(stock);
      assertThat(converging.supplies()).as("by all supplies and then the cursor").isEqualTo(stock);
      assertThat(shop.mirror.supplies()).as("by webhooks").isEqualTo(stock);
    }
  }

  /** Some adjustments also switch the AvailabilityType, which the time rule's model leaves out. */
  private static void feed(NodeFeed node, int seed) {
    Random random = new Random(seed);
    for (Arrival arrival : new RandomArrivals(seed, 1 + seed % 3, true).scenario(24)) {
      if (arrival instanceof Request request) {
        int kind = Math.floorMod(request.id() * 7 + seed, 6);
        node.send(request, kind > 1 ? "" : kind == 0 ? "INFINITE" : "TRACK");
      } else if (arrival instanceof Load load) {
        LoadView sent = node.send(load);
        if (sent.state().isUndecided() && random.nextInt(4) > 0) {
          rig.apply(sent);
        }
      }
    }
  }
}
