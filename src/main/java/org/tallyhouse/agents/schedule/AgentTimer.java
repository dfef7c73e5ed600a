package org.tallyhouse.agents.schedule;

import jakarta.ejb.Schedule;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Inject;

/**
 * Makes the scheduler look for due runs every second. The timer need not be persistent, because
 * schedules are stored in the database.
 */
@Singleton
@TransactionManagement(TransactionManagementType.BEAN)
public class AgentTimer {
  @Inject private Scheduler scheduler;

  @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
  public void tick() {
    scheduler.tick();
  }
}
