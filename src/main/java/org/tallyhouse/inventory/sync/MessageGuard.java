package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tallyhouse.inventory.load.Intake;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.reprocess.ParkedMessages;

/**
 * The part of the {@link Guard} that asks whether each of a load's messages arrived exactly once.
 */
@Service
public class MessageGuard {
  /** The name under which stock messages are parked. */
  public static final String SERVICE = "LoadInventoryMismatch";

  private final Database database;
  private final ParkedMessages parked;

  @Inject
  public MessageGuard(Database database, ParkedMessages parked) {
    this.database = database;
    this.parked = parked;
  }

  /** The reasons to hold a load because of how its messages arrived; none if they look whole. */
  Stream<String> objections(Plan plan) {
    return Stream.concat(missingMessages(plan), resentSupplies(plan));
  }

  private Stream<String> missingMessages(Plan plan) {
    Load load = plan.job().load();
    Intake.Eof eof = requireNonNull(load.intake().eof());
    if (load.scope() == null || eof.messageCount() != null) {
      return Stream.empty();
    }
    long strays =
        database.get(
            tx -> parked.countOpenWithoutGroup(tx, SERVICE, load.receivedAt(), eof.arrivedAt()));
    long skipped = plan.findings().skippedSequences();
    return Stream.of(
            when(strays > 0, strays + " open error(s) with no group came while it was receiving"),
            when(load.intake().hasNonPersistent(), "its messages were not persistent"),
            when(skipped > 0, skipped + " number(s) are missing from its MessageSequence"))
        .flatMap(Function.identity())
        .map(
            cause ->
                "It is complete, has %d messages and no MessageCount, and one may be missing: %s."
                    .formatted(load.intake().tally().messages(), cause));
  }

  private static Stream<String> resentSupplies(Plan plan) {
    Findings findings = plan.findings();
    return when(
        findings.resentSupplies() > 0,
        "Its messages have no MessageSequence, and %d time(s) a supply occurs in another message again, as when a sender starts over. Applying it adds them up. One is %s."
            .formatted(findings.resentSupplies(), findings.firstResentSupply()));
  }

  private static Stream<String> when(boolean condition, String reason) {
    return condition ? Stream.of(reason) : Stream.empty();
  }
}
