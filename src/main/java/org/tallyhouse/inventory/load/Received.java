package org.tallyhouse.inventory.load;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.values.Text;

/** What has arrived for a load, and what was noticed about it that the guard will want to know. */
@Embeddable
public class Received {
  private static final int MAX_UNKNOWN_NAMES = 50;

  /**
   * The EOF that was accepted.
   *
   * @param key where its XML is among the {@link StagedMessageTable}
   */
  public record Eof(String key, Instant arrivedAt, @Nullable Long messageCount) {}

  private long messages;
  private long items;
  private long supplies;

  @Column(name = "staged_bytes")
  private long bytes;

  private long repeats;

  @Column(name = "open_errors")
  private long openErrors;

  private long ignored;

  @Column(name = "non_persistent")
  private boolean nonPersistent;

  @Column(name = "group_id_reused")
  private boolean groupIdReused;

  @Column(name = "has_moved_message")
  private boolean hasMovedMessage;

  @Column(name = "doubtful_repeats")
  private long doubtfulRepeats;

  /** The names of attributes and elements that mean nothing here, one to a line. */
  @Column(name = "unknown_names")
  private String unknownNames = "";

  @Column(name = "last_message_at")
  private Instant lastMessageAt = Instant.EPOCH;

  @Column(name = "message_count")
  private @Nullable Long messageCount;

  @Column(name = "eof_key")
  private @Nullable String eofKey;

  @Column(name = "eof_at")
  private @Nullable Instant eofAt;

  @Column(name = "eof_error_id")
  private @Nullable Long eofErrorId;

  public Tally tally() {
    return new Tally(messages, items, supplies, bytes, repeats, openErrors, ignored);
  }

  /** Notes the time of a message that changes no count, so that the load does not seem overdue. */
  public void noteActivity(Instant now) {
    lastMessageAt = now;
  }

  public void add(Tally change, Instant now) {
    messages += change.messages();
    items += change.items();
    supplies += change.supplies();
    bytes += change.bytes();
    repeats += change.repeats();
    openErrors += change.openErrors();
    ignored += change.ignored();
    lastMessageAt = now;
  }

  /** Forgets the open errors of a load that has failed or been cancelled. */
  void dropErrors() {
    openErrors = 0;
    eofErrorId = null;
  }

  public Instant lastMessageAt() {
    return lastMessageAt;
  }

  public boolean hasNonPersistent() {
    return nonPersistent;
  }

  public void noteNonPersistent() {
    nonPersistent = true;
  }

  /** Whether a message that is not part of this load has been sent under its group id. */
  public boolean isGroupIdReused() {
    return groupIdReused;
  }

  public void noteGroupIdReused() {
    groupIdReused = true;
  }

  /** Whether an operator moved a message here that the load of another group id had refused. */
  public boolean hasMovedMessage() {
    return hasMovedMessage;
  }

  public void noteMovedMessage() {
    hasMovedMessage = true;
  }

  /**
   * How many unnumbered messages were dropped as repeats although they may have been further
   * messages with the same content.
   */
  public long doubtfulRepeats() {
    return doubtfulRepeats;
  }

  public void noteDoubtfulRepeat() {
    doubtfulRepeats++;
  }

  public List<String> unknownNames() {
    return unknownNames.lines().toList();
  }

  public void noteUnknown(Set<String> names) {
    if (!names.isEmpty()) {
      unknownNames =
          Stream.concat(unknownNames.lines(), names.stream().map(name -> Text.plain(name, 70)))
              .distinct()
              .limit(MAX_UNKNOWN_NAMES)
              .collect(Collectors.joining("\n"));
    }
  }

  public @Nullable Eof eof() {
    return eofKey == null || eofAt == null ? null : new Eof(eofKey, eofAt, messageCount);
  }

  public void end(Eof eof) {
    eofKey = eof.key();
    eofAt = eof.arrivedAt();
    messageCount = eof.messageCount();
  }

  /** How many of the messages that the EOF counted have not come. */
  private long missing() {
    return messageCount == null ? 0 : Math.max(0, messageCount - messages);
  }

  /** Whether the EOF is here, and every message before it is staged or parked. */
  public boolean hasAll() {
    return eofAt != null && missing() == 0;
  }

  /** What keeps the load from being synced, for an operator; null if only its EOF is to come. */
  @Nullable String whyIncomplete() {
    if (eofErrorId != null) {
      return openErrors == 0
          ? "Its EOF is parked as error " + eofErrorId + "."
          : openErrors + " of its messages must be fixed or ignored; see its errors.";
    }
    if (eofAt == null) {
      return null;
    }
    String dropped =
        doubtfulRepeats == 0
            ? ""
            : " %d equal message(s) with no MessageSequence were dropped as repeats; if they were meant to count, number them and send the count again."
                .formatted(doubtfulRepeats);
    return missing() + " of its " + messageCount + " messages have not come." + dropped;
  }

  /** The id of the error that the EOF is parked as, or null if it is not parked. */
  public @Nullable Long eofErrorId() {
    return eofErrorId;
  }

  public void setEofErrorId(@Nullable Long errorId) {
    eofErrorId = errorId;
  }
}
