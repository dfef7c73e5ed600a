package org.tallyhouse.staging.transaction;

import static java.util.Objects.requireNonNull;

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
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.staging.entities.ImportContext;
import org.tallyhouse.staging.rows.Counts;

/**
 * A staging transaction as it is stored. Whoever changes it, its rows or its counts must first lock
 * it, which is how a call that races a commit ends up either wholly saved or refused.
 */
@Entity
@Table(name = "staging_transaction")
public class StagingTransaction {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private long id;

  private String guid;

  @Column(name = "external_system_id")
  private long externalSystemId;

  @Enumerated(EnumType.STRING)
  private ProcessingStatus status;

  private @Nullable String reason;

  @Column(name = "begun_by")
  private String begunBy;

  @Column(name = "begun_at")
  private Instant begunAt;

  @Column(name = "snapshot_time")
  private @Nullable Instant snapshotTime;

  @Column(name = "complete_items")
  private boolean completeItems;

  @Column(name = "committed_at")
  private @Nullable Instant committedAt;

  /** Its lane in the {@link ImportQueue}. */
  @Column(name = "queue_lane")
  private long lane;

  @Column(name = "set_aside")
  private boolean setAside;

  @Column(name = "touched_at")
  private Instant touchedAt;

  /** With the next two fields, the {@link Progress} of the import; null until it begins. */
  @Column(name = "import_entity")
  private @Nullable String importEntity;

  @Column(name = "import_pass")
  private int importPass;

  @Column(name = "import_rows")
  private int importRows;

  /** The entity and pass that the import has reached, and how many rows of that pass are done. */
  public record Progress(String entity, int pass, int rows) {}

  protected StagingTransaction() {}

  StagingTransaction(
      long externalSystemId,
      String user,
      Instant now,
      @Nullable Instant snapshot,
      boolean completeItems) {
    this.guid = UUID.randomUUID().toString();
    this.externalSystemId = externalSystemId;
    this.lane = externalSystemId;
    this.status = ProcessingStatus.OPEN;
    this.begunBy = user;
    this.begunAt = now;
    this.snapshotTime = snapshot;
    this.completeItems = completeItems;
    this.touchedAt = now;
  }

  public static StagingTransaction lock(Transaction tx, long id) {
    return tx.lock(StagingTransaction.class, id).orElseThrow(StagingTransaction::unknown);
  }

  public static StagingTransaction read(Transaction tx, long id) {
    return tx.find(StagingTransaction.class, id).orElseThrow(StagingTransaction::unknown);
  }

  static StagingRefusal unknown() {
    return FaultCode.UNKNOWN_TRANSACTION.because(
        "No transaction of this user's integrations has this TransactionGuid.");
  }

  StagingRefusal closedRefusal(String consequence) {
    return FaultCode.TRANSACTION_CLOSED.because(
        "The transaction is " + status.label() + ", so " + consequence + ".");
  }

  public long id() {
    return id;
  }

  public String guid() {
    return guid;
  }

  public long externalSystemId() {
    return externalSystemId;
  }

  public ProcessingStatus status() {
    return status;
  }

  long lane() {
    return lane;
  }

  public Instant touchedAt() {
    return touchedAt;
  }

  Instant committedAt() {
    return requireNonNull(committedAt);
  }

  public Optional<Progress> progress() {
    return Optional.ofNullable(importEntity)
        .map(entity -> new Progress(entity, importPass, importRows));
  }

  public ImportContext importContext(ExternalSystem system) {
    return new ImportContext(id, guid, system, begunBy, begunAt, snapshotTime, completeItems);
  }

  public TransactionView view(String externalSystem, List<Counts> counts) {
    return new TransactionView(
        guid,
        externalSystemId,
        externalSystem,
        status.label(),
        reason,
        setAside,
        begunBy,
        begunAt,
        committedAt,
        status.isFinished() ? touchedAt : null,
        percentComplete(counts),
        counts);
  }

  private int percentComplete(List<Counts> counts) {
    if (status == ProcessingStatus.PROCESSED) {
      return 100;
    }
    long saved = counts.stream().mapToLong(Counts::saved).sum();
    long processed = counts.stream().mapToLong(Counts::processed).sum();
    return (int) Math.min(99, 100 * processed / Math.max(1, saved));
  }

  void touch(Instant now) {
    touchedAt = now;
  }

  void commit(Instant stamp) {
    status = ProcessingStatus.COMMITTED;
    committedAt = stamp;
  }

  void changeLane(long newLane) {
    lane = newLane;
  }

  /** Records what the import is waiting for, which users see as the transaction's Reason. */
  public void setWaitReason(String why) {
    reason = Text.plain(why, 1000);
  }

  /** Whether its import waits for an operator, because the server kept crashing on it. */
  public boolean isSetAside() {
    return setAside;
  }

  /**
   * Halts its import. It keeps its place in its lane, since later commits must not be overwritten
   * by it.
   */
  public void setAside() {
    setAside = true;
    reason =
        CrashGuard.SET_ASIDE
            + " The integration's later transactions wait for it. Remove the cause, such as too small a heap, and resume it; or abort it.";
  }

  void resume() {
    setAside = false;
    reason = null;
  }

  public void advance(Progress progress) {
    status = ProcessingStatus.PROCESSING;
    reason = null;
    importEntity = progress.entity();
    importPass = progress.pass();
    importRows = progress.rows();
  }

  public void finish(ProcessingStatus end, @Nullable String why, Instant now) {
    status = end;
    setAside = false;
    reason = why == null ? null : Text.plain(why, 1000);
    touchedAt = now;
  }
}
