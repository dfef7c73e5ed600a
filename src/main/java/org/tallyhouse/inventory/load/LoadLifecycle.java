package org.tallyhouse.inventory.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.tallyhouse.inventory.load.LoadState.APPLIED;
import static org.tallyhouse.inventory.load.LoadState.CANCELLED;
import static org.tallyhouse.inventory.load.LoadState.FAILED;
import static org.tallyhouse.inventory.load.LoadState.HELD;
import static org.tallyhouse.inventory.load.LoadState.RECEIVING;
import static org.tallyhouse.inventory.load.LoadState.REPORTED;
import static org.tallyhouse.inventory.load.LoadState.SUPERSEDED;
import static org.tallyhouse.inventory.load.LoadState.SYNCING;
import static org.tallyhouse.inventory.load.LoadState.WAITING;

import jakarta.inject.Inject;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.timerule.CoverageTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.reprocess.ParkedMessages;

/**
 * The life cycle of a load. Every change of a load's state is made here, on a load that the
 * caller's transaction has locked, and is checked against {@link #successors}.
 *
 * <pre>
 * RECEIVING ⇄ WAITING ─▶ SYNCING ─▶ APPLIED | SUPERSEDED | FAILED | CANCELLED
 *     │          │         ▲  └───▶ REPORTED | HELD ─▶ CANCELLED | SUPERSEDED
 *     ▼          ▼         └─ apply ────┘
 *  FAILED | CANCELLED | SUPERSEDED
 * </pre>
 *
 * <p><b>Receiving.</b> A load is born RECEIVING, with its file or its first message. After each
 * message, {@link #advance} looks at what it has. If its EOF has come while some of its messages
 * are parked as errors, it is WAITING until an operator has fixed or ignored them all. Once it has
 * its EOF and every message, and no error is open, it is SYNCING. Until then it can be cancelled,
 * and it fails if its file turns out broken or its sender mixes two counts. While it is WAITING or
 * overdue, a newer complete count that covers it makes it SUPERSEDED.
 *
 * <p><b>Comparing.</b> The sync compares a SYNCING load with the stock. If the load did not ask to
 * be applied it is REPORTED, and if the guard objects it is HELD. Nothing has changed then, and an
 * operator either cancels it or {@link #approve approves} it, which makes it SYNCING again. A load
 * that a newer complete count covers is SUPERSEDED, whether that count came before or comes while
 * it waits for the operator.
 *
 * <p><b>Applying.</b> Before the sync changes any stock, it {@link #putInForce puts the load in
 * force}. That is the point of no return: adjustments rely on the count from then on, so the load
 * can no longer fail, or be held, cancelled or {@link #withdraw withdrawn}. It stays SYNCING,
 * through crashes and failed attempts, until all of its differences are written and it is APPLIED,
 * or SUPERSEDED if a newer count covers it.
 *
 * <p><b>Set aside.</b> If the server keeps crashing while it reads a load's file or syncs it, the
 * load is {@link #setAside set aside}. It keeps its state and all its data, and nothing works on it
 * until an operator {@link #resume resumes} it, or cancels it if it is not in force.
 */
@Service
public class LoadLifecycle {
  /** The service under which the messages of loads are parked as reprocess errors. */
  public static final String ERROR_SERVICE = "LoadInventoryMismatch";

  private static final Logger LOG = Logger.getLogger(LoadLifecycle.class.getName());

  private final ParkedMessages parked;
  private final Stamps stamps;
  private final List<Consumer<String>> syncListeners = new CopyOnWriteArrayList<>();

  @Inject
  public LoadLifecycle(ParkedMessages parked, Stamps stamps) {
    this.parked = parked;
    this.stamps = stamps;
  }

  /**
   * The states that a load can take next, including its own if it can stay in that with a new
   * reason.
   */
  private static Set<LoadState> successors(Load load) {
    return switch (load.state()) {
      case RECEIVING, WAITING ->
          EnumSet.of(RECEIVING, WAITING, SYNCING, SUPERSEDED, FAILED, CANCELLED);
      case SYNCING ->
          load.progress().isInForce()
              ? EnumSet.of(SYNCING, APPLIED, SUPERSEDED)
              : EnumSet.of(SYNCING, REPORTED, HELD, SUPERSEDED, FAILED, CANCELLED);
      case REPORTED, HELD -> EnumSet.of(SYNCING, SUPERSEDED, CANCELLED);
      case APPLIED, SUPERSEDED, FAILED, CANCELLED -> EnumSet.noneOf(LoadState.class);
    };
  }

  private static void move(Load load, LoadState next, @Nullable String reason) {
    require(successors(load).contains(next), load, "become " + next);
    load.setState(next, reason);
  }

  private static void require(boolean allowed, Load load, String step) {
    if (!allowed) {
      throw new IllegalStateException(
          "The load %s is %s%s, and cannot %s"
              .formatted(
                  load.handle(),
                  load.state(),
                  load.progress().isInForce() ? " and in force" : "",
                  step));
    }
  }

  /** How the references of the errors begin that a load waits for. */
  public static String errorReferencePrefix(long loadId) {
    return loadId + ":";
  }

  /** The ids of the open errors that a load waits for. */
  public List<Long> openErrors(Transaction tx, Load load) {
    return parked.openInGroup(tx, ERROR_SERVICE, load.groupId(), errorReferencePrefix(load.id()));
  }

  /** Has a listener told the ship node of each load that has become SYNCING, after the commit. */
  public void onReadyToSync(Consumer<String> listener) {
    syncListeners.add(listener);
  }

  /** Moves a load that still takes messages to the state that they call for. */
  public void advance(Transaction tx, Load load) {
    require(load.state().isOpen(), load, "take messages");
    Received received = load.received();
    String shipNode = load.options().shipNode();
    if (received.eofErrorId() != null) {
      move(load, WAITING, received.whyIncomplete());
    } else if (!received.hasAll()) {
      move(load, RECEIVING, received.whyIncomplete());
    } else if (shipNode == null) {
      finish(tx, load, FAILED, "None of its messages named a ShipNode.");
    } else {
      ShipNodeTable.find(tx, shipNode).ifPresent(load.options()::narrowTo);
      queueForSync(tx, load);
    }
  }

  /** Sends a reported or held load to be applied. The guard still judges one that was reported. */
  public void approve(Transaction tx, Load load, Caller by) {
    require(load.state().isUndecided(), load, "be approved");
    load.noteApproval(by.name(), load.state() == HELD);
    queueForSync(tx, load);
  }

  private void queueForSync(Transaction tx, Load load) {
    move(load, SYNCING, null);
    load.markSetAside(false);
    String shipNode = requireNonNull(load.options().shipNode());
    tx.afterCommit(() -> syncListeners.forEach(listener -> listener.accept(shipNode)));
  }

  /** Stops all work on a load. The caller holds the lease under which that work is done. */
  public void setAside(Transaction tx, Load load) {
    require(load.state().isOpen() || load.state() == SYNCING, load, "be set aside");
    load.markSetAside(true);
    tx.afterCommit(() ->
        LOG.severe("Load %s needs an operator. %s".formatted(load.handle(), CrashGuard.SET_ASIDE)));
  }

  /** Lets the sweeps take up a load that was set aside, from where it stopped. */
  public void resume(Load load) {
    require(load.isSetAside(), load, "be resumed");
    load.markSetAside(false);
  }

  /**
   * Whether a user can cancel a load at once, since no sync is working on it or has changed stock.
   */
  public static boolean isCancellable(Load load) {
    return load.state().isOpen()
        || load.state().isUndecided()
        || (load.isSetAside() && !load.progress().isInForce());
  }

  /** Shows on a SYNCING load why the last attempt at its sync failed, or with null clears that. */
  public void explainSync(Load load, @Nullable String failure) {
    require(load.state() == SYNCING, load, "be synced");
    move(load, SYNCING, failure);
  }

  /**
   * Makes a load count under the time rule. This fails for one that was withdrawn while it was
   * being compared; its sync then begins again, and ends it as CANCELLED.
   */
  public void putInForce(Load load) {
    require(load.state() == SYNCING && load.isToBeApplied(), load, "be put in force");
    load.progress().putInForce();
  }

  /** Makes sure that a load never changes stock. Returns false if it is in force already. */
  public boolean withdraw(Transaction tx, Load load, String reason, Caller by) {
    if (load.progress().isInForce()) {
      return false;
    }
    if (load.state() == SYNCING && !load.isSetAside()) {
      // A sync may be working on it, and only that sync can end it safely.
      load.progress().withdraw(reason);
    } else if (!load.state().isFinal()) {
      cancel(tx, load, reason, by);
    }
    return true;
  }

  /**
   * Cancels a load for a user. One that is being synced can only be {@link #withdraw withdrawn}.
   */
  public void cancel(Transaction tx, Load load, String reason, Caller by) {
    require(isCancellable(load), load, "be cancelled");
    if (load.state() == SYNCING) {
      CoverageTable.delete(tx, load.id());
    }
    finish(tx, load, CANCELLED, reason, by);
    load.setDecidedBy(by.name());
  }

  /**
   * Ends the work on a load: it takes a final state, or waits for an operator as REPORTED or HELD.
   */
  public void finish(Transaction tx, Load load, LoadState end, @Nullable String reason) {
    String withdrawal = load.progress().withdrawalReason();
    if (withdrawal != null && end.isUndecided()) {
      finish(tx, load, CANCELLED, withdrawal, Caller.SYSTEM);
    } else {
      finish(tx, load, end, reason, Caller.SYSTEM);
    }
  }

  private void finish(
      Transaction tx, Load load, LoadState end, @Nullable String reason, Caller by) {
    require(end.isFinal() || end.isUndecided(), load, "finish as " + end);
    boolean wasOpen = load.state().isOpen();
    move(load, end, reason);
    load.noteFinished(stamps.next());
    if (wasOpen) {
      // Nothing waits for its errors any more.
      parked.abandon(tx, openErrors(tx, load), by);
      load.received().dropErrors();
    }
    String line =
        "Load %s of ship node %s is %s: %d supplies, %d differences. %s"
            .formatted(
                load.handle(),
                requireNonNullElse(load.options().shipNode(), "(none)"),
                end,
                load.received().tally().supplies(),
                load.progress().figures().differences(),
                requireNonNullElse(load.reason(), ""));
    tx.afterCommit(() -> LOG.info(line.strip()));
  }
}
