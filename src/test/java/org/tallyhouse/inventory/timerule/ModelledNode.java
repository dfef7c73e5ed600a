package org.tallyhouse.inventory.timerule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockEvent.Count;
import org.tallyhouse.inventory.StockModel;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.timerule.Arrival.Approval;
import org.tallyhouse.inventory.timerule.Arrival.Load;
import org.tallyhouse.inventory.timerule.Arrival.Request;

/** A ship node and its model, which are given the same arrivals. */
final class ModelledNode {
  private record Undecided(String groupId, long received, Count count) {}

  private final InventoryRig rig;
  private final NodeFeed feed;
  private final StockModel model;
  private final AtomicLong received = new AtomicLong();
  private final Set<Integer> booked = ConcurrentHashMap.newKeySet();
  private final Set<String> groups = new HashSet<>();
  private final Map<Integer, Undecided> undecided = new HashMap<>();

  ModelledNode(InventoryRig rig, String usualClass) {
    this.rig = rig;
    this.feed = new NodeFeed(rig, usualClass);
    this.model = new StockModel(usualClass);
  }

  /** Requests may come from a second thread. */
  void receive(Arrival arrival) {
    if (arrival instanceof Request request) {
      book(request);
    } else if (arrival instanceof Load load) {
      count(load);
    } else if (arrival instanceof Approval approval) {
      approve(approval.id());
    }
  }

  /** Sends a load, and applies it if the guard holds it. */
  void receiveAndApprove(Load load) {
    count(load);
    approve(load.id());
  }

  private void book(Request request) {
    boolean expected =
        booked.contains(request.id()) || model.book(received.incrementAndGet(), request.lines());
    assertThat(feed.send(request)).as("whether %s is booked", request).isEqualTo(expected);
    if (expected) {
      booked.add(request.id());
    }
  }

  private void count(Load load) {
    long number = received.incrementAndGet();
    LoadView sent = feed.send(load);
    if (!groups.add(sent.groupId())) {
      return;
    }
    if (sent.state().isUndecided()) {
      assertThat(sent.state() == LoadState.HELD || !load.apply()).isTrue();
      undecided.put(load.id(), new Undecided(sent.groupId(), number, load.count()));
    } else if (load.apply()) {
      assertThat(sent.state()).isIn(LoadState.APPLIED, LoadState.SUPERSEDED);
      model.add(number, load.count());
    } else {
      assertThat(sent.state()).isEqualTo(LoadState.SUPERSEDED);
    }
  }

  private void approve(int id) {
    Undecided waiting = undecided.remove(id);
    if (waiting == null) {
      return;
    }
    LoadView load = rig.load(waiting.groupId);
    if (load.state() == LoadState.SUPERSEDED) {
      return;
    }
    while (load.state().isUndecided()) {
      load = rig.apply(load);
    }
    assertThat(load.state()).isIn(LoadState.APPLIED, LoadState.SUPERSEDED);
    model.add(waiting.received, waiting.count);
  }

  void checkStock() {
    Map<String, Integer> stock = feed.stock();
    Map<String, Integer> expected = model.stock();
    // Only the differences are shown, since a node may have thousands of supplies.
    Set<Map.Entry<String, Integer>> same = new HashSet<>(Map.copyOf(stock).entrySet());
    same.retainAll(expected.entrySet());
    stock.entrySet().removeIf(same::contains);
    expected.entrySet().removeIf(same::contains);
    assertThat(stock).as("the supplies that differ from the model").isEqualTo(expected);
  }

  List<Integer> partitionsOfLoads() {
    return feed.partitionsOfLoads();
  }

  void checkHistory(int pageSize) {
    feed.checkHistory(pageSize);
  }
}
