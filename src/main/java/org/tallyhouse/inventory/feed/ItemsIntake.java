package org.tallyhouse.inventory.feed;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.inventory.ItemCatalog;
import org.tallyhouse.inventory.SupplyField;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.StagedMessages;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.inventory.message.StockMessage;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;

/** Stages an {@code <Items>} message in its locked load, or parks it. */
@Service
public class ItemsIntake {
  private final Headers headers;
  private final Parking parking;
  private final ItemCatalog catalog;

  @Inject
  public ItemsIntake(Headers headers, Parking parking, ItemCatalog catalog) {
    this.headers = headers;
    this.parking = parking;
    this.catalog = catalog;
  }

  /** The key by which a message is known in its load. */
  static String key(StockMessage message) {
    return message.sequence() == null
        ? StagedMessages.key(message.body())
        : StagedMessages.key(message.sequence());
  }

  /**
   * Returns what to add to the load's tally, which is left to the caller so that it is written
   * once.
   */
  Tally accept(
      Transaction tx, Load load, StockMessage message, Delivery delivery, String wantedKey) {
    String key = wantedKey;
    boolean known = StagedMessages.exists(tx, load, key);
    if (known && load.terms().disagreesOnShipNode(message.header())) {
      // Another node's message is no repeat, whatever its number.
      key = StagedMessages.key(message.body());
      known = StagedMessages.exists(tx, load, key);
    }
    if (known) {
      return Tally.REPEAT;
    }
    Optional<Problem> closed = Parking.closed(load, delivery);
    if (closed.isPresent()) {
      parking.parkAlone(tx, message, delivery, message.with(closed.get()).problems());
      return Tally.NOTHING;
    }

    if (!delivery.persistent()) {
      load.intake().noteNonPersistent();
    }
    load.intake().noteUnknown(message.unknown());
    List<Problem> problems = new ArrayList<>(headers.take(tx, load, message.header(), false));
    problems.addAll(message.problems());
    problems.addAll(unknownItems(tx, load, message));
    if (!problems.isEmpty()) {
      StagedMessages.insert(tx, load, key, StagedMessages.Kind.PARKED, new byte[0]);
      parking.parkInLoad(tx, load, key, message, delivery, problems);
      return Tally.PARKED;
    }
    StagedMessages.insert(tx, load, key, StagedMessages.Kind.ITEMS, message.items().bytes());
    return Tally.staged(message.items());
  }

  private List<Problem> unknownItems(Transaction tx, Load load, StockMessage message) {
    Boolean validate = message.header().validateItems();
    if (!Boolean.TRUE.equals(validate != null ? validate : load.terms().header().validateItems())) {
      return List.of();
    }
    BadValue why = new BadValue("is not an article, and the load has ValidateItems=\"Y\"");
    return catalog.unknown(tx, message.itemIds()).stream()
        .filter(item -> !item.isEmpty())
        .sorted()
        .map(item -> Problem.of(item, SupplyField.ITEM_ID.xmlName(), item, why, null))
        .toList();
  }
}
