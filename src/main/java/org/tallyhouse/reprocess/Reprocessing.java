package org.tallyhouse.reprocess;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * What an operator does about errors: edit, reprocess or ignore one, or all that match a filter.
 */
@Service
@Exported
public class Reprocessing {
  /** What became of the open errors that matched a filter. */
  public record Tally(int matched, int fixed, int ignored, int open) {}

  private record Target(long id, boolean last, @Nullable String handle) {}

  private final Database database;
  private final Errors errors;
  private final ParkedMessages parked;
  private final AuditLog audit;
  private final Clock clock;
  private final Map<String, Reprocessor> reprocessors = new HashMap<>();

  @Inject
  Reprocessing(
      Database database,
      Errors errors,
      ParkedMessages parked,
      AuditLog audit,
      Clock clock,
      Instance<Reprocessor> all) {
    this(database, errors, parked, audit, clock, all.stream().toList());
  }

  public Reprocessing(
      Database database,
      Errors errors,
      ParkedMessages parked,
      AuditLog audit,
      Clock clock,
      List<Reprocessor> all) {
    this.database = database;
    this.errors = errors;
    this.parked = parked;
    this.audit = audit;
    this.clock = clock;
    all.forEach(reprocessor -> reprocessors.put(reprocessor.service(), reprocessor));
  }

  /** Saves a new version of the XML. It is not tried until it is reprocessed. */
  public ReprocessError.View edit(Caller caller, long id, XmlBody body) {
    if (body.bytes().length == 0) {
      throw Refusal.invalid("The body must be the message's new XML or rows.");
    }
    return database.get(tx -> {
      ReprocessError error = requireOpen(parked.lock(tx, id));
      var version = new ReprocessError.Version(error.nextVersion(), clock.instant(), caller.name());
      MessageVersionTable.add(tx, id, version, body);
      audit.record(tx, caller, "edit", ParkedMessages.subject(error));
      return error.view();
    });
  }

  /** Reprocesses an error. Asking again for one that is fixed changes nothing. */
  public ReprocessError.View reprocess(Caller caller, long id) {
    return refuseIf(ReprocessError.State.IGNORED, reprocessIfOpen(caller, id));
  }

  /** Ignores an error. Asking again for one that is ignored changes nothing. */
  public ReprocessError.View ignore(Caller caller, long id) {
    return refuseIf(ReprocessError.State.FIXED, ignoreIfOpen(caller, id));
  }

  public Tally reprocessAll(Caller caller, Errors.Filter filter) {
    return forAll(caller, filter, id -> reprocessIfOpen(caller, id));
  }

  public Tally ignoreAll(Caller caller, Errors.Filter filter) {
    return forAll(caller, filter, id -> ignoreIfOpen(caller, id));
  }

  private ReprocessError.View reprocessIfOpen(Caller caller, long id) {
    return ifOpen(
        id,
        (tx, error) -> {
          audit.record(tx, caller, "reprocess", ParkedMessages.subject(error));
          reprocessor(error).reprocess(tx, error, caller);
        });
  }

  private ReprocessError.View ignoreIfOpen(Caller caller, long id) {
    return ifOpen(id, (tx, error) -> reprocessor(error).ignore(tx, error, caller));
  }

  private ReprocessError.View ifOpen(long id, BiConsumer<Transaction, ReprocessError> action) {
    return database.get(tx -> {
      ReprocessError error = parked.lock(tx, id);
      if (error.isOpen()) {
        action.accept(tx, error);
      }
      return error.view();
    });
  }

  /** Acts on the oldest errors first. EOFs go last, since settling the others may release them. */
  private Tally forAll(
      Caller caller, Errors.Filter filter, Function<Long, ReprocessError.View> action) {
    List<Target> targets = new ArrayList<>();
    if (filter.state() == null || filter.state() == ReprocessError.State.OPEN) {
      Paging.forEach(
          paging -> errors.page(caller, filter.open(), new Paging(200, paging.after())),
          error ->
              targets.add(
                  new Target(
                      error.id(),
                      error.place().messageType().equals("EOF"),
                      error.place().handle())));
    }
    List<String> groups =
        targets.stream().map(Target::handle).filter(Objects::nonNull).distinct().sorted().toList();
    if (filter.groupId() != null && groups.size() > 1) {
      throw Refusal.conflict(
          "Several senders have errors under this group id. Name one group, such as %s or %s."
              .formatted(groups.get(0), groups.get(1)));
    }
    targets.sort(Comparator.comparing(Target::last).thenComparingLong(Target::id));
    List<ReprocessError.State> states =
        targets.stream().map(target -> action.apply(target.id()).state()).toList();
    return new Tally(
        states.size(),
        Collections.frequency(states, ReprocessError.State.FIXED),
        Collections.frequency(states, ReprocessError.State.IGNORED),
        Collections.frequency(states, ReprocessError.State.OPEN));
  }

  private Reprocessor reprocessor(ReprocessError error) {
    return requireNonNull(reprocessors.get(error.service()), error.service());
  }

  private static ReprocessError requireOpen(ReprocessError error) {
    if (!error.isOpen()) {
      throw settledAlready(error.view());
    }
    return error;
  }

  private static ReprocessError.View refuseIf(
      ReprocessError.State state, ReprocessError.View error) {
    if (error.state() == state) {
      throw settledAlready(error);
    }
    return error;
  }

  private static Refusal settledAlready(ReprocessError.View error) {
    return Refusal.conflict("Error " + error.id() + " is " + error.state() + " already.");
  }
}
