package org.tallyhouse.api;

import jakarta.persistence.PrePersist;

/** Stamps a new driver entity with this server's version. Name it in {@code @EntityListeners}. */
public class RolloutListener {
  /** An entity whose table has ROLLOUT_VERSION. */
  public interface Stamped {
    void setRolloutVersion(long version);
  }

  @PrePersist
  public void stamp(Object entity) {
    ((Stamped) entity).setRolloutVersion(StageRolloutUtils.getRolloutNumber());
  }
}
