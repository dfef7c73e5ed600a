package org.tallyhouse.inventory.load;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.Histogram;
import org.tallyhouse.inventory.stock.supply.Scope;

/** How far a load's sync has come, and what it found. */
@Embeddable
public class SyncProgress {
  /**
   * The figures of a sync.
   *
   * @param planned how many differences there will be
   * @param differences how many are recorded
   * @param zeroed how many of those take a supply to zero
   * @param summed how often a supply was listed again, and added to itself
   */
  public record Figures(
      @Nullable Instant startedAt, long planned, long differences, long zeroed, long summed) {}

  @Column(name = "sync_started_at")
  private @Nullable Instant startedAt;

  @Column(name = "in_force")
  private boolean inForce;

  @Column(name = "withdrawal_reason")
  private @Nullable String withdrawalReason;

  private long planned;
  private long differences;
  private int chunks;
  private long summed;
  private long zeroed;
  private String histogram = "";

  @Column(name = "reach_organizations")
  private @Nullable String coveredOrganizations;

  @Column(name = "reach_supply_types")
  private @Nullable String coveredSupplyTypes;

  @Column(name = "fitting_at")
  private @Nullable Instant fittingTime;

  /** The earlier time at which the load seems to have been counted, if the guard has found one. */
  public @Nullable Instant fittingTime() {
    return fittingTime;
  }

  public void setFittingTime(@Nullable Instant time) {
    fittingTime = time;
  }

  /**
   * Resets the figures for a new comparison, after the differences of an earlier one have been
   * deleted.
   */
  public void start(Instant now) {
    startedAt = now;
    planned = 0;
    differences = 0;
    chunks = 0;
    zeroed = 0;
    histogram = "";
  }

  /** Notes what a comparison has found, on top of the differences that are recorded already. */
  public void plan(long stillToRecord, long summedSupplies, Scope covered) {
    planned = differences + stillToRecord;
    summed = summedSupplies;
    coveredOrganizations = Scope.join(covered.organizations());
    coveredSupplyTypes = Scope.join(covered.supplyTypes());
  }

  /** The narrowest scope that holds all that the load covers. */
  public Scope coveredScope() {
    return Scope.of(coveredOrganizations, coveredSupplyTypes);
  }

  /**
   * Whether the load counts under the time rule. It does from just before its first change of
   * stock.
   */
  public boolean isInForce() {
    return inForce;
  }

  void putInForce() {
    inForce = true;
  }

  /** Asks the sync to end the load as CANCELLED, with this reason, and not to put it in force. */
  void withdraw(String reason) {
    withdrawalReason = reason;
  }

  @Nullable String withdrawalReason() {
    return withdrawalReason;
  }

  /** Counts a chunk of differences, and returns its number. */
  public int addChunk(List<Difference> chunk) {
    differences += chunk.size();
    zeroed += chunk.stream().filter(one -> one.quantity() == 0 && one.held() != 0).count();
    histogram = histogram().plus(chunk).text();
    return chunks++;
  }

  public int chunks() {
    return chunks;
  }

  public Histogram histogram() {
    return Histogram.parse(histogram);
  }

  void end() {
    planned = differences;
  }

  public Figures figures() {
    return new Figures(startedAt, planned, differences, zeroed, summed);
  }
}
