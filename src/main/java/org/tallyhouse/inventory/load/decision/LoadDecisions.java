package org.tallyhouse.inventory.load.decision;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadLookup;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;

/** What an operator decides about loads: apply or cancel one, or all that match a filter. */
@Service
@Exported
public class LoadDecisions {
  /** How many loads matched a filter, and on how many of them the decision could be carried out. */
  public record Decided(int matched, int decided) {}

  /**
   * As of when an undated load is to be applied.
   *
   * @param asOf null for the time that the guard has found to fit, or else the assumed one
   * @param keepLag whether the time from then to the load's arrival becomes its node's count lag
   */
  public record Timing(Dates.@Nullable Written asOf, boolean keepLag) {
    public static final Timing DEFAULT = new Timing(null, false);
  }

  private final Database database;
  private final Loads loads;
  private final LoadLifecycle lifecycle;
  private final AuditLog audit;
  private final TimeLimits limits;

  @Inject
  public LoadDecisions(
      Database database, Loads loads, LoadLifecycle lifecycle, AuditLog audit, TimeLimits limits) {
    this.database = database;
    this.loads = loads;
    this.lifecycle = lifecycle;
    this.audit = audit;
    this.limits = limits;
  }

  /**
   * Sends a reported or held load to be applied. A superseded one is returned as it is.
   *
   * @param seen the state that the operator decided on, if they want it checked
   */
  public LoadView apply(Caller caller, String groupId, @Nullable LoadState seen, Timing timing) {
    return decide(
        caller,
        groupId,
        seen,
        (tx, load) -> {
          if (load.state() != LoadState.SUPERSEDED) {
            approve(tx, load, caller, timing);
          }
        });
  }

  private void approve(Transaction tx, Load load, Caller caller, Timing timing) {
    if (!load.state().isUndecided()) {
      throw Refusal.conflict(
          "The load is " + load.state() + "; only a REPORTED or HELD one can be applied.");
    }
    redate(tx, load, caller, timing);
    try {
      limits.checkAge(load.countTime().countedAt(), Instant.EPOCH);
    } catch (BadValue e) {
      throw Refusal.conflict(
          "The load's snapshot time " + e.getMessage() + ". Cancel it, and send a new count.");
    }
    lifecycle.approve(tx, load, caller);
    audit.record(tx, caller, "apply", "load " + load.handle());
  }

  private void redate(Transaction tx, Load load, Caller caller, Timing timing) {
    Dates.Written asOf = timing.asOf();
    if (load.options().hasGivenSnapshot() && !timing.equals(Timing.DEFAULT)) {
      throw Refusal.conflict("The load says when it was counted, and is applied as of that time.");
    }
    ShipNode node = ShipNodeTable.findOrCreate(tx, requireNonNull(load.options().shipNode()));
    Instant time =
        asOf == null
            ? load.progress().fittingTime()
            : Refusal.required(
                "asOf", asOf.toString(), _ -> asOf.at(limits.zone(Optional.of(node))));
    if (time != null) {
      if (time.isAfter(load.receivedAt())) {
        throw Refusal.invalid("asOf is after " + load.receivedAt() + ", when the load arrived.");
      }
      load.options().setSnapshot(time, true);
    }
    if (timing.keepLag()) {
      // Rounded up, since a count that is dated too late erases sales.
      Duration lag = Duration.between(load.countTime().countedAt(), load.receivedAt());
      ShipNodeTable.setCountLag(
          tx, node, lag.plusMinutes(1).minusNanos(1).truncatedTo(ChronoUnit.MINUTES));
      audit.record(tx, caller, "change", "ship node " + node.name());
    }
  }

  /**
   * Cancels a load that has changed nothing yet, for an operator or its own sender. Asking again
   * changes nothing.
   */
  public LoadView cancel(Caller caller, String groupId, @Nullable LoadState seen) {
    return decide(caller, groupId, seen, (tx, load) -> cancel(tx, load, caller));
  }

  /** As {@link #cancel(Caller, String, LoadState)}, for a load that the transaction has locked. */
  public void cancel(Transaction tx, Load load, Caller by) {
    if (LoadLifecycle.isCancellable(load)) {

      audit.record(tx, by, "cancel", "load " + load.handle());
      lifecycle.cancel(tx, load, "Cancelled by " + by.name() + ".", by);
    } else if (load.state() != LoadState.CANCELLED) {
      throw Refusal.conflict("The load is " + load.state() + " and cannot be cancelled.");
    }
  }

  /** Has a load that was set aside taken up again. Any other is returned as it is. */
  public LoadView resume(Caller caller, String groupId) {
    return decide(
        caller,
        groupId,
        null,
        (tx, load) -> {
          if (load.isSetAside()) {
            lifecycle.resume(load);
            audit.record(tx, caller, "resume", "load " + load.handle());
          }
        });
  }

  public Decided applyAll(Caller caller, Loads.Filter filter) {
    return forAll(
        caller, filter, groupId -> apply(caller, groupId, filter.state(), Timing.DEFAULT));
  }

  public Decided cancelAll(Caller caller, Loads.Filter filter) {
    return forAll(caller, filter, groupId -> cancel(caller, groupId, filter.state()));
  }

  private LoadView decide(
      Caller caller,
      String groupId,
      @Nullable LoadState seen,
      BiConsumer<Transaction, Load> decision) {
    return database.get(tx -> {
      Load load =
          tx.lock(Load.class, LoadLookup.toDecideOn(tx, caller, groupId))
              .orElseThrow(Loads::noSuchLoad);
      if (seen != null && load.state() != seen) {
        throw Refusal.conflict("The load is " + load.state() + " now, and no longer " + seen + ".");
      }
      decision.accept(tx, load);
      return loads.view(caller, load);
    });
  }

  private Decided forAll(Caller caller, Loads.Filter filter, Consumer<String> decision) {
    if (filter.state() == null || !(filter.state().isOpen() || filter.state().isUndecided())) {
      throw Refusal.invalid(
          "To decide on many loads, name their state: HELD, REPORTED, WAITING or RECEIVING.");
    }
    Deque<String> oldestFirst = new ArrayDeque<>();
    Paging.forEach(
        paging -> loads.list(caller, filter, paging), load -> oldestFirst.addFirst(load.groupId()));
    int refused = 0;
    for (String groupId : oldestFirst) {
      try {
        decision.accept(groupId);
      } catch (Refusal _) {
        refused++;
      }
    }
    return new Decided(oldestFirst.size(), oldestFirst.size() - refused);
  }
}
