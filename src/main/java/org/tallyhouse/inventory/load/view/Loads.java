package org.tallyhouse.inventory.load.view;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.settings.Settings;

/** Finds and shows loads. */
@Service
@Exported
public class Loads {
  /**
   * Which loads are meant. Null matches all.
   *
   * @param text a part of the group id or file name, in any letter case
   */
  public record Filter(
      @Nullable String groupId,
      @Nullable String shipNode,
      @Nullable LoadState state,
      @Nullable String fileName,
      @Nullable String text) {}

  private final Database database;
  private final Clock clock;
  private final Duration overdueAfter;

  @Inject
  public Loads(Database database, Clock clock, Settings settings) {
    this.database = database;
    this.clock = clock;
    this.overdueAfter = settings.duration("tallyhouse.inventory.overdue", Duration.ofMinutes(30));
  }

  public Page<LoadView> list(Caller caller, Filter filter, Paging paging) {
    long belowId = paging.number(0, Long.MAX_VALUE);
    List<Load> loads =
        database.get(
            tx -> LoadListTable.newest(tx, filter, caller.onlySentBy(), belowId, paging.fetch()));
    return paging.page(loads, load -> List.of(load.id())).map(load -> view(caller, load));
  }

  public LoadView get(Caller caller, String groupId) {
    return view(caller, database.get(tx -> visible(tx, caller, groupId)));
  }

  /** A load within a running transaction. */
  public Optional<LoadView> find(Transaction tx, String groupId) {
    return LoadTable.find(tx, groupId).map(this::view);
  }

  /** A load as operators see it. */
  public LoadView view(Load load) {
    return view(Caller.SYSTEM, load);
  }

  public LoadView view(Caller caller, Load load) {
    return LoadView.of(load, caller, overdueBefore());
  }

  /** A load that is receiving is overdue if nothing has come for it since this time. */
  public Instant overdueBefore() {
    return clock.instant().minus(overdueAfter);
  }

  public long count(LoadState state) {
    return database.get(tx -> LoadTable.count(tx, state, LedgerTable.END));
  }

  public long countSetAside() {
    return database.get(tx ->
        LoadTable.countSetAside(tx, LoadState.RECEIVING)
            + LoadTable.countSetAside(tx, LoadState.WAITING)
            + LoadTable.countSetAside(tx, LoadState.SYNCING));
  }

  public long countOverdue() {
    return database.get(tx -> LoadTable.count(tx, LoadState.RECEIVING, overdueBefore()));
  }

  static Load visible(Transaction tx, Caller caller, String groupId) {
    return tx.find(Load.class, LoadLookup.toRead(tx, caller, groupId))
        .orElseThrow(Loads::noSuchLoad);
  }

  public static Refusal noSuchLoad() {
    return Refusal.notFound("There is no such load.");
  }
}
