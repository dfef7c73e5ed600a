package org.tallyhouse.inventory.sync.guard;

import static java.util.Objects.requireNonNull;
import static org.tallyhouse.inventory.sync.guard.Guard.when;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.sync.plan.LoadStatistics;
import org.tallyhouse.inventory.sync.plan.SyncPlan;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.reprocess.ParkedMessages;

/**
 * The part of the {@link Guard} that asks whether each of a load's messages arrived exactly once.
 */
@Service
public class MessageGuard {

  /**
   * A load begins with its first readable message. An unreadable message that came within this time
   * before it may have been the real first one.
   */
  private static final Duration BEFORE_FIRST_MESSAGE = Duration.ofMinutes(30);

  private final Database database;
  private final ParkedMessages parked;

  @Inject
  public MessageGuard(Database database, ParkedMessages parked) {
    this.database = database;
    this.parked = parked;
  }

  /** The reasons to hold a load because of how its messages arrived; none if they look whole. */
  Stream<String> objections(SyncPlan plan) {
    Received intake = plan.job().load().received();
    return Stream.of(
            missingMessages(plan),
            surplusMessages(intake),
            doubtfulRepeats(intake),
            resentSupplies(plan))
        .flatMap(Function.identity());
  }

  private Stream<String> missingMessages(SyncPlan plan) {
    Load load = plan.job().load();
    Received.Eof eof = requireNonNull(load.received().eof());
    if ((load.scope() == null && !load.hasCompleteItems()) || eof.messageCount() != null) {
      return Stream.empty();
    }
    Instant from = load.receivedAt().minus(BEFORE_FIRST_MESSAGE);
    long strays =
        database.get(tx ->
            parked.countUnfixedWithoutGroup(
                tx,
                LoadLifecycle.ERROR_SERVICE,
                load.origin().sentBy(),
                from,
                eof.arrivedAt(),
                load.receivedAt()));
    long skipped = plan.statistics().skippedSequences();
    return Stream.of(
            when(
                strays > 0,
                strays + " error(s) with no group came while it was receiving, or shortly before"),
            when(database.get(tx -> beginsAtTwo(tx, load)), "its MessageSequence begins at 2"),
            when(load.received().isGroupIdReused(), "a further message came for it after its EOF"),
            when(
                load.received().hasMovedMessage(),
                "it has messages that were moved from another group, which may have taken others as repeats"),
            when(load.received().hasNonPersistent(), "its messages were not persistent"),
            when(skipped > 0, skipped + " number(s) are missing from its MessageSequence"))
        .flatMap(Function.identity())
        .map(cause ->
            "It is complete, has %d messages and no MessageCount, and one may be missing: %s."
                .formatted(load.received().tally().messages(), cause));
  }

  /**
   * Whether message 1 seems to be lost. A higher first number is no sign of a loss, because some
   * senders do not restart their numbers for each load.
   */
  private static boolean beginsAtTwo(Transaction tx, Load load) {
    return StagedMessageTable.exists(tx, load, StagedMessageTable.key(2))
        && !StagedMessageTable.exists(tx, load, StagedMessageTable.key(1))
        && !StagedMessageTable.exists(tx, load, StagedMessageTable.key(0));
  }

  private static Stream<String> surplusMessages(Received intake) {
    Long counted = requireNonNull(intake.eof()).messageCount();
    long messages = intake.tally().messages();
    return when(
        counted != null && messages > counted,
        "It has %d messages, but its MessageCount is %d, so some may be left from an earlier attempt."
            .formatted(messages, counted));
  }

  /**
   * Unnumbered messages that were dropped as repeats may have been real stock. A MessageCount
   * settles that, since the load is only synced once it has that many messages without them.
   */
  private static Stream<String> doubtfulRepeats(Received intake) {
    return when(
        intake.doubtfulRepeats() > 0 && requireNonNull(intake.eof()).messageCount() == null,
        "%d message(s) with no MessageSequence were equal to an earlier one, and were dropped as repeats. With no MessageCount, they may have been further stock. Applying it counts each once."
            .formatted(intake.doubtfulRepeats()));
  }

  private static Stream<String> resentSupplies(SyncPlan plan) {
    LoadStatistics statistics = plan.statistics();
    return when(
        statistics.resentSupplies() > 0,
        "Its messages have no MessageSequence, and %d time(s) a supply occurs in another message again, as when a sender starts over. Applying it adds them up. One is %s."
            .formatted(statistics.resentSupplies(), statistics.firstResentSupply()));
  }
}
