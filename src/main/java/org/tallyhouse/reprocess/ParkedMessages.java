package org.tallyhouse.reprocess;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;

/** Lets a feature park the messages that it cannot use, within the feature's own transaction. */
@Service
@Exported
public class ParkedMessages {
  /**
   * How a message arrived.
   *
   * @param service the name of the {@link Reprocessor} that handles it
   * @param identity together with the sender and the body, tells a redelivery from a different
   *     message
   */
  public record Arrival(String service, Instant time, @Nullable String sentBy, String identity) {}

  private final AuditLog audit;
  private final Clock clock;

  @Inject
  public ParkedMessages(AuditLog audit, Clock clock) {
    this.audit = audit;
    this.clock = clock;
  }

  /** Parks a message, unless the same one is parked and open already. */
  public ReprocessError park(
      Transaction tx,
      Arrival arrival,
      XmlBody body,
      ReprocessError.Place place,
      List<Problem> problems) {
    String sender = arrival.sentBy() == null ? "" : arrival.sentBy() + "\n";
    String digest =
        DigestUtils.sha256Hex(sender + arrival.identity() + DigestUtils.sha256Hex(body.bytes()));
    Optional<ReprocessError> same = ReprocessErrorTable.findOpen(tx, digest);
    if (same.isPresent()) {
      return same.get();
    }
    ReprocessError error = tx.persist(new ReprocessError(arrival, digest));
    MessageVersionTable.add(
        tx, error.id(), new ReprocessError.Version(1, arrival.time(), null), body);
    keepOpen(tx, error, place, problems);
    return error;
  }

  /** Keeps an error open, and replaces its problems with those that were found now. */
  public void keepOpen(
      Transaction tx, ReprocessError error, ReprocessError.Place place, List<Problem> problems) {
    error.describe(place, problems);
    MessageVersionTable.setProblems(tx, error, problems);
  }

  public void settle(
      Transaction tx, ReprocessError error, ReprocessError.State outcome, Caller by) {
    error.settle(outcome, by, clock.instant());
    audit.record(tx, by, outcome == ReprocessError.State.FIXED ? "fix" : "ignore", subject(error));
  }

  /** The ids of a group id's open errors whose references begin with a prefix. */
  public List<Long> openInGroup(Transaction tx, String service, String groupId, String prefix) {
    return ReprocessErrorTable.openInGroup(tx, service, groupId, prefix);
  }

  /** Notes a group's new handle on its errors, when a second sender uses its id. */
  public static void giveHandle(Transaction tx, String service, String groupId, String handle) {
    ReprocessErrorTable.giveHandle(tx, service, groupId, handle);
  }

  /** Ignores those of some errors that are open, because their group has ended. */
  public void abandon(Transaction tx, List<Long> ids, Caller by) {
    for (long id : ids) {
      ReprocessError error = lock(tx, id);
      if (error.isOpen()) {
        settle(tx, error, ReprocessError.State.IGNORED, by);
      }
      tx.entities().flush();
      tx.entities().detach(error);
    }
  }

  public ReprocessError lock(Transaction tx, long id) {
    return tx.lock(ReprocessError.class, id).orElseThrow(ParkedMessages::noSuchError);
  }

  /** An error's XML as it stands, edits included. */
  public XmlBody body(Transaction tx, ReprocessError error) {
    return MessageVersionTable.body(tx, error.id(), error.version()).orElseThrow();
  }

  public XmlBody body(Transaction tx, long id) {
    return body(tx, tx.find(ReprocessError.class, id).orElseThrow());
  }

  /** The original XML of a group's errors that have this reference, whether open or settled. */
  public List<XmlBody> originals(Transaction tx, String service, String groupId, String reference) {
    return ReprocessErrorTable.withReference(tx, service, groupId, reference).stream()
        .flatMap(id -> MessageVersionTable.body(tx, id, 1).stream())
        .toList();
  }

  /**
   * Counts a sender's unfixed errors from a period whose group is unknown, and so could be any of
   * theirs.
   *
   * @param ignoredSince errors that were ignored before this time are left out
   */
  public long countUnfixedWithoutGroup(
      Transaction tx,
      String service,
      @Nullable String sentBy,
      Instant from,
      Instant to,
      Instant ignoredSince) {
    return ReprocessErrorTable.countUnfixedWithoutGroup(
        tx, service, sentBy, from, to, ignoredSince);
  }

  static String subject(ReprocessError error) {
    return "error " + error.id();
  }

  static Refusal noSuchError() {
    return Refusal.notFound("There is no such error.");
  }
}
