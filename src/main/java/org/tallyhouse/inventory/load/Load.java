package org.tallyhouse.inventory.load;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Column;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.timerule.CountTime;
import org.tallyhouse.platform.values.Text;

/**
 * One count of one ship node, which arrives as a group of messages. It holds what the count asks
 * for ({@link LoadOptions}), what has arrived ({@link Received}) and how far its sync has come
 * ({@link SyncProgress}). {@link LoadLifecycle} explains and changes its state.
 */
@Entity
@Table(name = "inventory_load")
public class Load {
  /** How a load came. */
  public enum Source {
    FILE,
    JMS,
    /** Handed over by another feature. */
    SERVICE
  }

  /**
   * Where a load is from.
   *
   * @param fileToken the unique end of its file's name in the folders
   */
  public record Origin(
      Source source,
      @Nullable String fileName,
      @Nullable String fileToken,
      @Nullable String sentBy) {}

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private long id;

  @Column(name = "group_id")
  private String handle;

  /** The group id, where the handle is another text. */
  @Column(name = "sender_group_id")
  private @Nullable String senderGroupId;

  @Enumerated(EnumType.STRING)
  private Source source;

  @Column(name = "file_name")
  private @Nullable String fileName;

  @Column(name = "file_token")
  private @Nullable String fileToken;

  @Column(name = "sent_by")
  private @Nullable String sentBy;

  private @Nullable String feed;

  @Column(name = "table_options")
  private @Nullable String tableOptions;

  @Column(name = "skipped_rows")
  private long skippedRows;

  @Column(name = "received_at")
  private Instant receivedAt;

  @Enumerated(EnumType.STRING)
  private LoadState state = LoadState.RECEIVING;

  private @Nullable String reason;

  @Column(name = "decided_by")
  private @Nullable String decidedBy;

  @Column(name = "guard_overridden")
  private boolean guardOverridden;

  @Column(name = "set_aside")
  private boolean setAside;

  @Column(name = "finished_at")
  private @Nullable Instant finishedAt;

  @SuppressWarnings("unused") // Only queries read it.
  private boolean purged;

  @Embedded private LoadOptions options = new LoadOptions();
  @Embedded private Received received = new Received();
  @Embedded private SyncProgress progress = new SyncProgress();

  protected Load() {}

  public Load(String groupId, Origin origin, Instant receivedAt) {
    this.handle = groupId;
    this.source = origin.source();
    this.fileName = origin.fileName();
    this.fileToken = origin.fileToken();
    this.sentBy = origin.sentBy();
    this.receivedAt = receivedAt;
    received.noteActivity(receivedAt);
  }

  public long id() {
    return id;
  }

  /** The id that its sender has given it. Other senders may have loads with the same one. */
  public String groupId() {
    return senderGroupId != null ? senderGroupId : handle;
  }

  /** The unique name by which operators know it. {@link GroupIds} says when that changes. */
  public String handle() {
    return handle;
  }

  void setHandle(String unique) {
    senderGroupId = groupId();
    handle = unique;
  }

  /** From now on its sender too knows it only by its handle. */
  void releaseGroupId() {
    senderGroupId = null;
  }

  public Origin origin() {
    return new Origin(source, fileName, fileToken, sentBy);
  }

  /** Notes the feed of its file and, if that is a table, how its rows are read. */
  public void describeFile(@Nullable String ofFeed, @Nullable String ofTable) {
    feed = ofFeed;
    tableOptions = ofTable;
  }

  public @Nullable String feed() {
    return feed;
  }

  /** How its rows are read, as the intake has stored that; null unless it came as a table. */
  public @Nullable String tableOptions() {
    return tableOptions;
  }

  /** How many rows of its table were totals, or had a value that its feed skips. */
  public long skippedRows() {
    return skippedRows;
  }

  public void setSkippedRows(long rows) {
    skippedRows = rows;
  }

  public Instant receivedAt() {
    return receivedAt;
  }

  public LoadState state() {
    return state;
  }

  public @Nullable String reason() {
    return reason;
  }

  public LoadOptions options() {
    return options;
  }

  public Received received() {
    return received;
  }

  public SyncProgress progress() {
    return progress;
  }

  /**
   * When it was counted, which orders it among counts and adjustments. It is known once its ship
   * node is.
   */
  public CountTime countTime() {
    return new CountTime(requireNonNull(options.snapshotAt()), receivedAt);
  }

  /**
   * The part of its ship node in which it sets to zero what it does not list. This is null for a
   * partial load, and a complete load counts as partial once one of its messages has been ignored.
   */
  public @Nullable Scope scope() {
    return received.tally().ignored() == 0 && options.isComplete() ? options.scope() : null;
  }

  /**
   * Whether it is a partial load that sets to zero the other supplies of each item that it lists.
   * It does not once one of its messages has been ignored.
   */
  public boolean hasCompleteItems() {
    return received.tally().ignored() == 0 && options.hasCompleteItems() && !options.isComplete();
  }

  /** Only for {@link LoadLifecycle}, which checks the step. */
  void setState(LoadState next, @Nullable String why) {
    state = next;
    reason = why == null ? null : Text.plain(why, 4000);
  }

  /** Whether its file or its sync waits for an operator, because the server kept crashing on it. */
  public boolean isSetAside() {
    return setAside;
  }

  void markSetAside(boolean isSetAside) {
    setAside = isSetAside;
  }

  void noteFinished(Instant now) {
    setAside = false;
    finishedAt = now;
    progress.end();
  }

  public @Nullable Instant finishedAt() {
    return finishedAt;
  }

  void noteApproval(String user, boolean overridesGuard) {
    decidedBy = user;
    guardOverridden = overridesGuard;
    finishedAt = null;
  }

  void setDecidedBy(String user) {
    decidedBy = user;
  }

  public @Nullable String decidedBy() {
    return decidedBy;
  }

  /** Whether its sender or an operator has asked for it to be applied, and it is not withdrawn. */
  public boolean isToBeApplied() {
    return (options.applies() || decidedBy != null) && progress.withdrawalReason() == null;
  }

  public boolean isGuardOverridden() {
    return guardOverridden;
  }

  /** Notes that its staged messages are gone. */
  public void markPurged() {
    purged = true;
  }
}
