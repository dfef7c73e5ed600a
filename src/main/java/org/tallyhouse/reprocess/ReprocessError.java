package org.tallyhouse.reprocess;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;

/** A parked message. Its XML, in every version, is in {@link MessageVersionTable}. */
@Entity
@Table(name = "reprocess_error")
@Exported
public class ReprocessError {
  /** FIXED and IGNORED are final. */
  public enum State {
    OPEN,
    FIXED,
    IGNORED
  }

  /**
   * What kind of message it is and where it belongs, as far as that could be read.
   *
   * @param groupId the id that the sender has given its group
   * @param handle the unique name of that group, if other senders have used the id too
   * @param reference what the feature needs to fit the message back into its group
   */
  public record Place(
      String messageType,
      @Nullable String groupId,
      @Nullable String handle,
      @Nullable String reference) {
    public Place(String messageType, @Nullable String groupId, @Nullable String reference) {
      this(messageType, groupId, null, reference);
    }
  }

  /**
   * An error as users see it. A list shows only the first of very many problems.
   *
   * @param cause a key that errors share if their first problems are of one kind
   */
  public record View(
      long id,
      @Nullable String groupId,
      @Nullable String sentBy,
      String messageType,
      State state,
      String cause,
      List<Problem> problems,
      int problemCount,
      int version,
      Instant arrivedAt,
      @Nullable Instant settledAt,
      @Nullable String settledBy) {}

  /** One version of the XML. The first is the message as it arrived, and has no {@code savedBy}. */
  public record Version(int version, Instant savedAt, @Nullable String savedBy) {}

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private long id;

  private String service;

  @Column(name = "message_type")
  private String messageType;

  @Column(name = "group_id")
  private @Nullable String groupId;

  @Column(name = "group_handle")
  private @Nullable String handle;

  private @Nullable String reference;

  @SuppressWarnings("unused") // Only queries read it.
  private String digest;

  @Column(name = "sent_by")
  private @Nullable String sentBy;

  @Column(name = "arrived_at")
  private Instant arrivedAt;

  @Enumerated(EnumType.STRING)
  private State state = State.OPEN;

  @Column(name = "settled_at")
  private @Nullable Instant settledAt;

  @Column(name = "settled_by")
  private @Nullable String settledBy;

  private int version = 1;

  private String cause = "";

  @Column(name = "problem_count")
  private int problemCount;

  private String problems = "[]";

  protected ReprocessError() {}

  ReprocessError(ParkedMessages.Arrival arrival, String digest) {
    this.service = arrival.service();
    this.sentBy = arrival.sentBy();
    this.arrivedAt = arrival.time();
    this.digest = digest;
    this.messageType = "";
  }

  public long id() {
    return id;
  }

  public Place place() {
    return new Place(messageType, groupId, handle, reference);
  }

  public Instant arrivedAt() {
    return arrivedAt;
  }

  public boolean isOpen() {
    return state == State.OPEN;
  }

  String service() {
    return service;
  }

  public @Nullable String sentBy() {
    return sentBy;
  }

  int problemChars() {
    return problems.length();
  }

  int version() {
    return version;
  }

  int nextVersion() {
    return ++version;
  }

  void describe(Place place, List<Problem> found) {
    messageType = place.messageType();
    groupId = place.groupId();
    handle = place.handle();
    reference = place.reference();
    cause = found.isEmpty() ? "" : Cause.keyOf(found.getFirst(), groupId);
    problemCount = found.size();
    problems = ProblemJson.firstThatFit(found, 32_000);
  }

  void settle(State outcome, Caller by, Instant time) {
    state = outcome;
    settledBy = by.name();
    settledAt = time;
  }

  /** The error as operators see it. */
  View view() {
    return view(Caller.SYSTEM);
  }

  View view(Caller caller) {
    return view(caller, ProblemJson.read(problems));
  }

  /** A handle would tell a sender that someone else has used the group id. */
  View view(Caller caller, List<Problem> shown) {
    return new View(
        id,
        handle != null && caller.onlySentBy() == null ? handle : groupId,
        sentBy,
        messageType,
        state,
        cause,
        shown,
        problemCount,
        version,
        arrivedAt,
        settledAt,
        settledBy);
  }
}
