package org.tallyhouse.agents;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds jobs where they are, until a test lets them go. */
final class Gate {
  private final AtomicInteger arrived = new AtomicInteger();
  private final CountDownLatch open = new CountDownLatch(1);

  void pass() throws InterruptedException {
    arrived.incrementAndGet();
    if (!open.await(90, TimeUnit.SECONDS)) {
      throw new IllegalStateException("The gate was never opened");
    }
  }

  void awaitArrivals(int jobs) {
    AgentRig.until(() -> arrived.get() >= jobs);
  }

  int arrivals() {
    return arrived.get();
  }

  void open() {
    open.countDown();
  }
}
