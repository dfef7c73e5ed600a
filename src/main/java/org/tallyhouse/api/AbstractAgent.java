package org.tallyhouse.api;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Background work, cut into jobs. A run asks {@link #getJobs} for one page after another, and hands
 * each job to {@link #executeJob} in a transaction of its own.
 *
 * <p>One instance serves all criteria and threads, so keep no state in fields.
 *
 * @param <J> what describes one job; any type
 */
public abstract class AbstractAgent<J> {
  private static final Pattern COLUMN = Pattern.compile("([A-Za-z]\\w*\\.)?[A-Za-z]\\w*");

  protected AbstractAgent() {}

  /**
   * The next page of jobs: at most {@link Criteria#numRecordsToBuffer} of them. All jobs of the
   * page before have ended by then.
   *
   * @param lastJob null on a run's first call, and then the last job of the page before
   * @return the jobs. The run ends at null, an empty page, or a page with only jobs of the page
   *     before: those are not run a second time
   */
  public abstract @Nullable List<J> getJobs(
      AgentContext context, Criteria criteria, @Nullable J lastJob) throws Exception;

  /**
   * Does one job, and marks it so that {@link #getJobs} no longer finds it. What it writes through
   * the context is committed when it returns, and rolled back if it throws. Anything else that it
   * does may happen again after a failure.
   */
  public abstract void executeJob(AgentContext context, J job) throws Exception;

  /**
   * Does the jobs that share a transaction when JobsPerTransaction is above 1. Override it to batch
   * their statements. If it throws, each job is given to it again alone.
   */
  public void executeJobs(AgentContext context, List<J> jobs) throws Exception {
    for (J job : jobs) {
      executeJob(context, job);
    }
  }

  /**
   * How many jobs this one counts as against JobsPerTransaction. Give a large job a high weight, so
   * that it gets a transaction of its own.
   */
  public int getJobWeight(J job) {
    return 1;
  }

  /**
   * A key that is unique among the jobs of one set of criteria, and the same in every run. Failures
   * and retries are recorded under it.
   */
  public abstract String getJobKey(J job);

  /** The agent's id and that of its first criteria. {@code LowStockAgent} is {@code LOW_STOCK}. */
  public String getAgentId() {
    return getClass()
        .getSimpleName()
        .replaceFirst("(?<=.)Agent$", "")
        .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_")
        .toUpperCase(Locale.ROOT);
  }

  /**
   * The agent's own criteria, and those standard ones whose default it changes, such as {@code
   * Criterion.INTERVAL.withDefault("PT10S")}.
   */
  public List<Criterion> getDefaultCriteria() {
    return List.of();
  }

  /**
   * Checks criteria before they are saved, for rules beyond the kind and range of each value.
   *
   * @throws IllegalArgumentException with a sentence for the operator, to refuse them
   */
  public void checkCriteria(Criteria criteria) {}

  /** The name of the lock that a run holds. Runs with the same name never overlap. */
  public String getLockParameters(Criteria criteria) {
    return criteria.id();
  }

  /** How many jobs wait, of all rollout versions; empty if the agent does not say. */
  public Optional<PendingJobs> getPendingJobs(AgentContext context, Criteria criteria)
      throws Exception {
    return Optional.empty();
  }

  /** As the form with a column name, for the column ROLLOUT_VERSION. */
  protected final void appendRolloutVersionToQueryBuilder(
      Criteria criteria, QueryBuilder query, boolean appendAnd) {
    appendRolloutVersionToQueryBuilder(criteria, query, appendAnd, "ROLLOUT_VERSION");
  }

  /**
   * Narrows a query to the rows of this server's version, and for a base version also to older and
   * unstamped ones. Adds nothing unless EnableMultiVersionSupport is Y.
   */
  protected final void appendRolloutVersionToQueryBuilder(
      Criteria criteria, QueryBuilder query, boolean appendAnd, String columnName) {
    if (!COLUMN.matcher(columnName).matches()) {
      throw new IllegalArgumentException(columnName + " is not the name of a column");
    }
    if (criteria.flag(Criterion.MULTI_VERSION)) {
      String condition =
          criteria.flag(Criterion.BASE_VERSION) ? "(%1$s<=%2$s OR %1$s IS NULL)" : "(%1$s=%2$s)";
      query.append(
          (appendAnd ? "AND " : "") + condition.formatted(columnName, criteria.rolloutVersion()));
    }
  }

  /**
   * Gives each rollout version a lock of its own. Runs whose criteria could select the same row
   * still exclude each other.
   */
  protected final String appendRolloutVersion(String lockParameters) {
    return lockParameters + "[version " + StageRolloutUtils.getRolloutVersion() + "]";
  }
}
