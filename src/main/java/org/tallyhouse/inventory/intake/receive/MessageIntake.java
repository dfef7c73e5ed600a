package org.tallyhouse.inventory.intake.receive;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.intake.receive.ItemsIntake.Keyed;
import org.tallyhouse.inventory.load.GroupIds;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Transaction;

/**
 * Finds and locks the load of a message, and passes the message on as items or as the EOF. A
 * message has its effect once, however often it is delivered.
 */
@Service
public class MessageIntake {
  private final ItemsIntake items;
  private final EofIntake eofs;
  private final Parking parking;
  private final GroupIdReuse reuse;
  private final Stamps stamps;

  @Inject
  public MessageIntake(
      ItemsIntake items, EofIntake eofs, Parking parking, GroupIdReuse reuse, Stamps stamps) {
    this.items = items;
    this.eofs = eofs;
    this.parking = parking;
    this.reuse = reuse;
    this.stamps = stamps;
  }

  /** Takes a message that finds its load by its group id. Returns whether it has been parked. */
  boolean receive(Transaction tx, StockMessage message, Delivery delivery) {
    String groupId = message.groupId();
    if (groupId == null) {
      parking.parkWithoutGroup(tx, message, delivery);
      return true;
    }
    Load load =
        GroupIds.lockOwn(tx, groupId, delivery.origin(), null)
            .orElseGet(() ->
                GroupIds.create(
                    tx, new Load(groupId, delivery.origin(), delivery.arrivedAt()), null));
    Optional<Problem> refusal =
        delivery.isFromSender() ? reuse.check(tx, load, message, delivery) : Optional.empty();
    if (refusal.isPresent()) {
      parking.parkRefused(tx, load, message.with(refusal.get()), delivery);
      return true;
    }
    if (message.type() == StockMessage.Type.EOF) {
      return eofs.accept(tx, load, message, delivery);
    }
    if (load.state().isOpen() && delivery.wasRefusedByAnotherGroup(groupId)) {
      load.received().noteMovedMessage();
    }
    Tally tally = items.accept(tx, load, List.of(new Keyed(message)), delivery);
    load.received().add(tally, stamps.next());
    eofs.advance(tx, load);
    // A message that a closed load has refused is parked outside it, and adds nothing to its tally.
    return tally.equals(Tally.PARKED) || tally.equals(Tally.NOTHING);
  }

  /**
   * Takes messages of a file. They name their load by its id, not by the group id, which a later
   * file can take over from a failed one. What still arrives for a failed, cancelled or superseded
   * load is dropped.
   */
  void receiveFromFile(Transaction tx, long loadId, List<StockMessage> messages) {
    Load load = tx.lock(Load.class, loadId).orElse(null);
    if (load == null || load.state().isVoid() || load.state() == LoadState.SUPERSEDED) {
      return;
    }
    Delivery delivery = Delivery.internal(stamps.next(), load.origin());
    List<Keyed> keyed =
        messages.stream()
            .filter(message -> message.type() != StockMessage.Type.EOF)
            .map(Keyed::new)
            .toList();
    load.received().add(items.accept(tx, load, keyed, delivery), delivery.arrivedAt());
    messages.stream()
        .filter(message -> message.type() == StockMessage.Type.EOF)
        .forEach(eof -> eofs.accept(tx, load, eof, delivery));
    eofs.advance(tx, load);
  }
}
