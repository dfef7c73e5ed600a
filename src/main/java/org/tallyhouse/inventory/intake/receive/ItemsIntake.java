package org.tallyhouse.inventory.intake.receive;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;

/** Stages {@code <Items>} messages in their locked load, or parks them. */
@Service
public class ItemsIntake {
  /** A message and the key to stage it under. That is its own, unless an operator has edited it. */
  record Keyed(String key, StockMessage message) {
    Keyed(StockMessage message) {
      this(message.key(), message);
    }
  }

  private final HeaderRules headers;
  private final Parking parking;
  private final ItemCatalog catalog;

  @Inject
  public ItemsIntake(HeaderRules headers, Parking parking, ItemCatalog catalog) {
    this.headers = headers;
    this.parking = parking;
    this.catalog = catalog;
  }

  /**
   * Stages, parks or drops as a repeat each of the messages. Returns the change to the load's
   * tally, which the caller adds, so that the load's row is written only once.
   */
  Tally accept(Transaction tx, Load load, List<Keyed> messages, Delivery delivery) {
    if (messages.isEmpty()) {
      return Tally.NOTHING;
    }
    Set<String> known =
        new HashSet<>(
            StagedMessageTable.keysInRange(tx, load, messages.stream().map(Keyed::key).toList()));
    List<StagedMessageTable.Row> rows = new ArrayList<>();
    Tally tally = Tally.NOTHING;
    for (Keyed keyed : messages) {
      StockMessage message = keyed.message();
      String key = keyed.key();
      if (known.contains(key) && load.options().disagreesOnShipNode(message.header())) {
        // A message for another ship node is no repeat even if its number is taken. It is parked.
        key = StagedMessageTable.key(message.body());
        known.addAll(StagedMessageTable.keysInRange(tx, load, List.of(key)));
      }
      tally =
          tally.plus(
              known.add(key)
                  ? acceptNew(tx, load, new Keyed(key, message), delivery, rows)
                  : Tally.REPEAT);
    }
    StagedMessageTable.insert(tx, load, rows);
    return tally;
  }

  private Tally acceptNew(
      Transaction tx,
      Load load,
      Keyed keyed,
      Delivery delivery,
      List<StagedMessageTable.Row> rows) {
    StockMessage message = keyed.message();
    Optional<Problem> closed = Parking.refusalOfNewMessage(load, delivery);
    if (closed.isPresent()) {
      parking.parkRefused(tx, load, message.with(closed.get()), delivery);
      return Tally.NOTHING;
    }
    if (!delivery.persistent()) {
      load.received().noteNonPersistent();
    }
    load.received().noteUnknown(message.unknown());
    List<Problem> problems = new ArrayList<>(headers.merge(tx, load, message.header(), false));
    problems.addAll(message.problems());
    problems.addAll(unknownItems(tx, load, message));
    StagedMessageTable.Digests digests = digests(keyed, delivery);
    if (!problems.isEmpty()) {
      rows.add(
          new StagedMessageTable.Row(
              keyed.key(), StagedMessageTable.Kind.PARKED, new byte[0], digests));
      parking.parkInLoad(tx, load, keyed.key(), message, delivery, problems);
      return Tally.PARKED;
    }
    rows.add(
        new StagedMessageTable.Row(
            keyed.key(), StagedMessageTable.Kind.ITEMS, message.items().bytes(), digests));
    return Tally.staged(message.items());
  }

  /**
   * The digests by which a later message under the same key is told from a repeat. Only outside
   * senders need them, since a file or another feature always sends the same content under a key.
   */
  private static StagedMessageTable.Digests digests(Keyed keyed, Delivery delivery) {
    return delivery.isFromSender()
        ? new StagedMessageTable.Digests(
            MessageContent.digest(keyed.message().header()), delivery.messageIdDigest())
        : StagedMessageTable.Digests.NONE;
  }

  private List<Problem> unknownItems(Transaction tx, Load load, StockMessage message) {
    Boolean validate = message.header().validateItems();
    if (!Boolean.TRUE.equals(
        validate != null ? validate : load.options().header().validateItems())) {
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
