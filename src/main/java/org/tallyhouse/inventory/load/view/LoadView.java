package org.tallyhouse.inventory.load.view;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.SyncProgress;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.crash.CrashGuard;

/** A load as users see it. docs/api.md describes the fields. */
@Exported
public record LoadView(
    String groupId,
    String senderGroupId,
    @Nullable String shipNode,
    String source,
    @Nullable String fileName,
    @Nullable String feed,
    @Nullable String sentBy,
    LoadState state,
    @Nullable String reason,
    boolean overdue,
    boolean setAside,
    boolean applyDifferences,
    boolean complete,
    boolean completeItems,
    @Nullable String inventoryOrganizationCodes,
    @Nullable String supplyTypes,
    @Nullable String reasonCode,
    @Nullable String reasonText,
    @Nullable Instant snapshotTime,
    boolean snapshotAssumed,
    @Nullable Instant fittingTime,
    Instant receivedAt,
    @Nullable Instant eofAt,
    @Nullable Instant syncStartedAt,
    @Nullable Instant finishedAt,
    @Nullable String decidedBy,
    @Nullable Long messageCount,
    long messages,
    long items,
    long supplies,
    long repeats,
    long openErrors,
    long ignoredMessages,
    long skippedRows,
    long summed,
    long planned,
    long differences,
    long zeroed,
    List<String> unknown) {

  /**
   * The view of a load, which is overdue if it is incomplete and has been silent since a time. Its
   * group id is its handle, except for a caller who must not learn of other senders' loads.
   */
  static LoadView of(Load load, Caller caller, Instant overdueBefore) {
    Received intake = load.received();
    Received.Eof eof = intake.eof();
    Tally tally = intake.tally();
    Header header = load.options().header();
    SyncProgress.Figures figures = load.progress().figures();
    boolean overdue =
        load.state() == LoadState.RECEIVING && intake.lastMessageAt().isBefore(overdueBefore);
    return new LoadView(
        caller.onlySentBy() == null ? load.handle() : load.groupId(),
        load.groupId(),
        header.shipNode(),
        load.origin().source().name(),
        load.origin().fileName(),
        load.feed(),
        load.origin().sentBy(),
        load.state(),
        load.isSetAside() ? setAsideReason(load) : overdue ? overdueReason(load) : load.reason(),
        overdue,
        load.isSetAside(),
        load.options().applies(),
        load.scope() != null,
        load.hasCompleteItems(),
        header.organizations(),
        header.supplyTypes(),
        header.reasonCode(),
        header.reasonText(),
        load.options().snapshotAt(),
        load.options().isSnapshotAssumed(),
        load.progress().fittingTime(),
        load.receivedAt(),
        eof == null ? null : eof.arrivedAt(),
        figures.startedAt(),
        load.finishedAt(),
        load.decidedBy(),
        eof == null ? null : eof.messageCount(),
        tally.messages(),
        tally.items(),
        tally.supplies(),
        tally.repeats(),
        tally.openErrors(),
        tally.ignored(),
        load.skippedRows(),
        figures.summed(),
        figures.planned(),
        figures.differences(),
        figures.zeroed(),
        intake.unknownNames());
  }

  private static String setAsideReason(Load load) {
    return CrashGuard.SET_ASIDE
        + (load.progress().isInForce()
            ? " It is partly applied, and its ship node's later loads wait for it. Remove the cause, such as too small a heap, and resume it."
            : " It has changed no stock. Remove the cause, such as too small a heap, and resume it; or cancel it.");
  }

  private static String overdueReason(Load load) {
    return "Overdue: nothing has come since %s. %s"
        .formatted(
            load.received().lastMessageAt().truncatedTo(ChronoUnit.SECONDS),
            requireNonNullElse(load.reason(), "Its EOF is missing."));
  }
}
