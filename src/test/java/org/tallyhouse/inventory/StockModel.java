package org.tallyhouse.inventory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.tallyhouse.inventory.StockEvent.Adjustment;
import org.tallyhouse.inventory.StockEvent.Count;
import org.tallyhouse.inventory.StockEvent.Item;

/**
 * The rule of docs/time-and-guard.md for one ship node: keep every event, sort them by time, and
 * apply them to nothing. It is written from that page and shares no logic with the product.
 */
public final class StockModel {
  private record Received(long number, StockEvent event) {}

  private static final Comparator<Adjustment> CHANGES_OF_ONE_TIME =
      Comparator.comparingLong(Adjustment::quantity)
          .reversed()
          .thenComparing(Adjustment::given, ItemModel.BY_ATTRIBUTES);

  private final List<Received> events = new ArrayList<>();
  private final Set<Item> items = new HashSet<>();
  private final String usualClass;

  public StockModel(String usualClass) {
    this.usualClass = usualClass;
  }

  /** Adds an event. The number says when it was received, which decides between equal times. */
  public synchronized void add(long number, StockEvent event) {
    events.add(new Received(number, event));
    if (event instanceof Count count) {
      items.addAll(count.items().keySet());
    } else if (event instanceof Adjustment adjustment) {
      items.add(adjustment.item());
    }
  }

  /** Adds the lines of a request, unless one of them is refused as of its time. */
  public synchronized boolean book(long number, List<Adjustment> lines) {
    lines.forEach(line -> add(number, line));
    List<Received> sorted = sorted();
    for (int i = 0; i < sorted.size(); i++) {
      if (sorted.get(i).number == number
          && sorted.get(i).event instanceof Adjustment line
          && replay(line.item(), sorted.subList(0, i)).refuses(line)) {
        events.removeIf(received -> received.number == number);
        return false;
      }
    }
    return true;
  }

  /** The quantities that are not zero, by {@link Item#label}. */
  public synchronized Map<String, Integer> stock() {
    List<Received> sorted = sorted();
    Map<String, Integer> stock = new TreeMap<>();
    for (Item item : items) {
      replay(item, sorted)
          .quantities()
          .forEach((supply, quantity) -> stock.put(item.label(supply), quantity));
    }
    stock.values().removeIf(quantity -> quantity == 0);
    return stock;
  }

  private ItemModel replay(Item item, List<Received> sorted) {
    ItemModel model = new ItemModel(item, usualClass);
    for (Received received : sorted) {
      if (received.event instanceof Count count) {
        model.count(count);
      } else if (received.event instanceof Adjustment line && line.item().equals(item)) {
        model.adjust(line);
      }
    }
    return model;
  }

  private List<Received> sorted() {
    return events.stream()
        .sorted(
            Comparator.comparing((Received received) -> received.event.time())
                .thenComparing(Received::event, StockModel::changesBeforeCounts)
                .thenComparingLong(Received::number))
        .toList();
  }

  private static int changesBeforeCounts(StockEvent one, StockEvent other) {
    return isChange(one) && isChange(other)
        ? CHANGES_OF_ONE_TIME.compare((Adjustment) one, (Adjustment) other)
        : Boolean.compare(isChange(other), isChange(one));
  }

  private static boolean isChange(StockEvent event) {
    return event instanceof Adjustment adjustment && !adjustment.absolute();
  }
}
