package org.tallyhouse.api;

import java.util.concurrent.atomic.AtomicLong;

/** This server's rollout version: the setting yfs.rollout.version, and 0 outside a server. */
public final class StageRolloutUtils {
  private static final long UNSET = -1;
  private static final AtomicLong VERSION = new AtomicLong(UNSET);

  private StageRolloutUtils() {}

  /** The version as text, from 0 to 9223372036854775807. */
  public static String getRolloutVersion() {
    return Long.toString(getRolloutNumber());
  }

  /** The version as the value to insert into a driver table's ROLLOUT_VERSION. */
  public static long getRolloutNumber() {
    return Math.max(0, VERSION.get());
  }

  /**
   * Sets the version until the next restart. The server does so before it loads any extension.
   *
   * @throws IllegalStateException if another version is set already
   */
  public static void fix(long version) {
    if (version < 0) {
      throw new IllegalArgumentException("A rollout version is not negative");
    }
    if (!VERSION.compareAndSet(UNSET, version) && VERSION.get() != version) {
      throw new IllegalStateException("The rollout version changes only with a restart");
    }
  }
}
