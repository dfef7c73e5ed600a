package org.tallyhouse.platform.crash;

import java.time.Duration;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.concurrent.Workers;

/** Leaves in a home folder what a crash leaves there. */
public final class Crashes {
  private Crashes() {}

  /** Has so many processes, one after another, begin a piece of work and never end it. */
  public static void during(Home home, String name, String progress, int times) {
    for (int i = 0; i < times; i++) {
      new CrashGuard(home, new Workers(Thread::new)).begin(name, progress, Duration.ZERO);
    }
  }
}
