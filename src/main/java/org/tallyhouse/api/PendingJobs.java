package org.tallyhouse.api;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many jobs wait, and for a driver table with ROLLOUT_VERSION, of which versions. */
public final class PendingJobs {
  /**
   * The jobs of one version.
   *
   * @param rolloutVersion null for rows with no stamp
   */
  public record Count(@Nullable Long rolloutVersion, long jobs) {}

  private final long total;
  private final List<Count> byVersion;

  private PendingJobs(long total, List<Count> byVersion) {
    this.total = total;
    this.byVersion = List.copyOf(byVersion);
  }

  /** Jobs that belong to no version, and that any server can do. */
  public static PendingJobs of(long jobs) {
    return new PendingJobs(jobs, List.of());
  }

  /** The jobs of a driver table, by version. */
  public static PendingJobs of(List<Count> counts) {
    return new PendingJobs(counts.stream().mapToLong(Count::jobs).sum(), counts);
  }

  /** Reads a row of {@code SELECT ROLLOUT_VERSION, COUNT(*) ... GROUP BY ROLLOUT_VERSION}. */
  public static Count read(ResultSet row) throws SQLException {
    long version = row.getLong(1);
    return new Count(row.wasNull() ? null : version, row.getLong(2));
  }

  public long total() {
    return total;
  }

  public List<Count> byVersion() {
    return byVersion;
  }
}
