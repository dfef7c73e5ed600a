package org.tallyhouse.agents;

import jakarta.ejb.Schedule;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Inject;

/** The tick of all agents. It keeps no state: schedules are rows, which every server reads. */
@Singleton
@TransactionManagement(TransactionManagementType.BEAN)
public class AgentTimer {
  @Inject private Scheduler scheduler;

  @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
  public void tick() {
    scheduler.tick();
  }
}
