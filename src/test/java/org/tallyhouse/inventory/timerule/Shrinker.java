package org.tallyhouse.inventory.timerule;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.tallyhouse.inventory.StockEvent.Count;
import org.tallyhouse.inventory.StockEvent.Fields;
import org.tallyhouse.inventory.StockEvent.Item;
import org.tallyhouse.inventory.timerule.Arrival.Load;
import org.tallyhouse.inventory.timerule.Arrival.Request;

/** Cuts a scenario that fails down to one that can be read. */
final class Shrinker {
  private final Consumer<List<Arrival>> check;
  private List<Arrival> smallest;
  private AssertionError failure;

  private Shrinker(Consumer<List<Arrival>> check, List<Arrival> scenario, AssertionError failure) {
    this.check = check;
    this.smallest = scenario;
    this.failure = failure;
  }

  /** Runs a check, and if it fails, reports the smallest scenario found that fails too. */
  static void check(List<Arrival> scenario, Consumer<List<Arrival>> check) {
    Optional<AssertionError> failure = failureOf(scenario, check);
    if (failure.isPresent()) {
      throw new Shrinker(check, scenario, failure.get()).shrink();
    }
  }

  private AssertionError shrink() {
    for (int length : new int[] {8, 4, 2, 1, 1}) {
      for (int end = smallest.size(); end >= length; end -= length) {
        List<Arrival> fewer = new ArrayList<>(smallest);
        fewer.subList(end - length, end).clear();
        keepIfFailing(fewer);
      }
    }
    for (int i = 0; i < smallest.size(); i++) {
      boolean shrunk = true;
      while (shrunk) {
        Arrival whole = smallest.get(i);
        shrunk = smaller(whole).stream().anyMatch(part -> keepIfFailing(replaced(whole, part)));
      }
    }
    String steps = smallest.stream().map(Arrival::toString).collect(Collectors.joining("\n"));
    return new AssertionError("\n" + steps + "\n" + failure.getMessage(), failure);
  }

  private List<Arrival> replaced(Arrival whole, Arrival part) {
    return smallest.stream().map(arrival -> arrival.equals(whole) ? part : arrival).toList();
  }

  /** The arrival with one line, item or supply less, in every way. */
  private static List<Arrival> smaller(Arrival arrival) {
    List<Arrival> smaller = new ArrayList<>();
    if (arrival instanceof Request request && request.lines().size() > 1) {
      for (int i = 0; i < request.lines().size(); i++) {
        var lines = new ArrayList<>(request.lines());
        lines.remove(i);
        smaller.add(new Request(request.id(), lines));
      }
    } else if (arrival instanceof Load load) {
      Map<Item, Map<Fields, Integer>> items = load.count().items();
      for (Item item : items.size() > 1 ? items.keySet() : List.<Item>of()) {
        smaller.add(listing(load, without(items, item)));
      }
      items.forEach((item, supplies) -> {
        for (Fields supply : supplies.size() > 1 ? supplies.keySet() : List.<Fields>of()) {
          Map<Item, Map<Fields, Integer>> fewer = new LinkedHashMap<>(items);
          fewer.put(item, without(supplies, supply));
          smaller.add(listing(load, fewer));
        }
      });
    }
    return smaller;
  }

  private static Load listing(Load load, Map<Item, Map<Fields, Integer>> items) {
    Count count = load.count();
    return new Load(
        load.id(),
        load.route(),
        load.apply(),
        new Count(count.time(), items, count.extent(), count.organization(), count.supplyType()));
  }

  private static <K, V> Map<K, V> without(Map<K, V> map, K key) {
    Map<K, V> fewer = new LinkedHashMap<>(map);
    fewer.remove(key);
    return fewer;
  }

  private boolean keepIfFailing(List<Arrival> scenario) {
    Optional<AssertionError> found = failureOf(scenario, check);
    if (found.isPresent()) {
      smallest = scenario;
      failure = found.get();
    }
    return found.isPresent();
  }

  private static Optional<AssertionError> failureOf(
      List<Arrival> scenario, Consumer<List<Arrival>> check) {
    try {
      check.accept(scenario);
      return Optional.empty();
    } catch (AssertionError failure) {
      return Optional.of(failure);
    }
  }
}
