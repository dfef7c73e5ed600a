package org.tallyhouse.inventory.intake.receive;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.GroupIds;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.NewerCounts;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.Dates;

/**
 * Lets another feature hand over a partial load that is to be applied, within its own transactions.
 */
@Service
@Exported
public class ServiceLoads {

  /**
   * What all messages of a load have in common.
   *
   * @param begunAt when it began to arrive, which dates it if it has no snapshot time
   * @param completeItems whether the load covers all supplies of each item that it lists
   */
  public record Group(
      String groupId,
      String shipNode,
      Instant begunAt,
      @Nullable Instant snapshotTime,
      boolean completeItems,
      String sentBy) {
    private Header header() {
      OffsetDateTime utc = snapshotTime == null ? null : snapshotTime.atOffset(ZoneOffset.UTC);
      Dates.Written time =
          utc == null
              ? null
              : new Dates.Written(utc.toLocalDate(), utc.toLocalTime(), ZoneOffset.UTC);
      return new Header(
          shipNode,
          true,
          null,
          completeItems ? true : null,
          null,
          null,
          null,
          null,
          null,
          time,
          null);
    }
  }

  private final MessageIntake intake;
  private final LoadLifecycle lifecycle;
  private final Stamps stamps;

  @Inject
  public ServiceLoads(MessageIntake intake, LoadLifecycle lifecycle, Stamps stamps) {
    this.intake = intake;
    this.lifecycle = lifecycle;
    this.stamps = stamps;
  }

  /** Why a load cannot be sent for a ship node of this name, if it cannot. */
  public Optional<String> refuses(Transaction tx, String shipNode) {
    return ShipNodeTable.misspelling(tx, shipNode).map(Problem::cause);
  }

  /** Those of an applied load's supplies whose quantity a newer count has replaced. */
  public Set<SupplyKey> overtaken(Transaction tx, String groupId, List<Supply> listed) {
    Load load = LoadTable.find(tx, groupId).orElseThrow();
    ShipNode node = ShipNodeTable.find(tx, requireNonNull(load.options().shipNode())).orElseThrow();
    return NewerCounts.overtaken(tx, node, load.countTime(), listed);
  }

  /** Stages up to a few thousand supplies as one numbered message. A repeat changes nothing. */
  public void stage(Transaction tx, Group group, long sequence, List<Supply> supplies) {
    ItemBlock.Builder items = new ItemBlock.Builder();
    supplies.forEach(supply -> items.addSupply(supply, true));
    send(
        tx,
        group,
        group.begunAt(),
        StockMessage.ofItems(group.groupId(), sequence, group.header(), items.build(), Set.of()));
  }

  /** Ends the load, which is synced after the commit. {@link Loads#find} tells how that went. */
  public void end(Transaction tx, Group group, long messageCount) {
    send(
        tx,
        group,
        stamps.next(),
        StockMessage.eof(group.groupId(), messageCount, group.header(), Set.of()));
  }

  /**
   * Makes sure that a load never changes stock. Returns false if it is too late for that, because
   * the load has been applied or is being applied.
   */
  public boolean withdraw(Transaction tx, String groupId, String reason, Caller by) {
    return LoadTable.lock(tx, groupId)
        .map(load -> lifecycle.withdraw(tx, load, reason, by))
        .orElse(true);
  }

  private void send(Transaction tx, Group group, Instant arrivedAt, StockMessage message) {
    Load.Origin origin = new Load.Origin(Load.Source.SERVICE, null, null, group.sentBy());
    if (GroupIds.lockOwn(tx, group.groupId(), origin, null)
        .filter(load -> load.state().isVoid())
        .isPresent()) {
      // An operator has cancelled the load, so the rest of it is not wanted as errors either.
      return;
    }

    intake.receive(tx, message, Delivery.internal(arrivedAt, origin));
  }
}
