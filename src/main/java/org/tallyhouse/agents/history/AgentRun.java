package org.tallyhouse.agents.history;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.Exported;

/** A run's row in the history. */
@Exported
@Entity
@Table(name = "agent_run")
public class AgentRun {
  /**
   * A run, as callers see it.
   *
   * @param reason why it did not complete, or else the cause of its first failed job
   */
  public record View(
      long id,
      String server,
      String version,
      RunState state,
      Instant startedAt,
      @Nullable Instant endedAt,
      long jobsDone,
      long jobsFailed,
      @Nullable String reason) {}

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private long id;

  @Column(name = "criteria_id")
  private String criteriaId;

  @Column(name = "server_name")
  private String server;

  @Column(name = "rollout_version")
  private long version;

  @Column(name = "lock_token")
  private String lockToken;

  @Enumerated(EnumType.STRING)
  private RunState state;

  @Column(name = "started_at")
  private Instant startedAt;

  @Column(name = "ended_at")
  private @Nullable Instant endedAt;

  @Column(name = "jobs_done")
  private long jobsDone;

  @Column(name = "jobs_failed")
  private long jobsFailed;

  private @Nullable String reason;

  protected AgentRun() {}

  public AgentRun(Criteria criteria, String server, String lockToken, Instant startedAt) {
    this.criteriaId = criteria.id();
    this.server = server;
    this.version = criteria.rolloutVersion();
    this.lockToken = lockToken;
    this.state = RunState.RUNNING;
    this.startedAt = startedAt;
  }

  public long id() {
    return id;
  }

  public String criteriaId() {
    return criteriaId;
  }

  public String lockToken() {
    return lockToken;
  }

  public Instant startedAt() {
    return startedAt;
  }

  View view() {
    return new View(
        id,
        server,
        Long.toString(version),
        state,
        startedAt,
        endedAt,
        jobsDone,
        jobsFailed,
        reason);
  }
}
