package org.tallyhouse.agents;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import java.util.concurrent.ThreadFactory;

/** Where the threads of runs come from. */
record AgentThreads(ThreadFactory factory) {
  /** Takes them from the container. */
  @Dependent
  static class Managed {
    @Resource private ManagedThreadFactory threads;

    @Produces
    AgentThreads threads() {
      return new AgentThreads(threads);
    }
  }
}
