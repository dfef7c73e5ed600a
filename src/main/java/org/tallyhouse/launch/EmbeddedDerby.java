package org.tallyhouse.launch;

import java.nio.file.Path;
import java.util.Map;

/** Derby's engine settings, which it takes only from system properties. */
public final class EmbeddedDerby {
  static final String NAME = "tallyhouse";

  private static final Map<String, String> SETTINGS =
      Map.of(
          // The cache may take 192 MB of the heap, which is 6,000 pages of 32 KB.
          "derby.storage.pageSize",
          "32768",
          "derby.storage.pageCacheSize",
          "6000",
          "derby.storage.logBufferSize",
          "1048576",
          "derby.storage.logSwitchInterval",
          "32000000",
          "derby.storage.checkpointInterval",
          "128000000",
          // Derby turns many row locks into a table lock, which would stop every other ship node.
          "derby.locks.escalationThreshold",
          "200000",
          // The loser of a deadlock is retried, so find it early.
          "derby.locks.deadlockTimeout",
          "1",
          // A caller that has waited this many seconds for a lock is told to try again.
          "derby.locks.waitTimeout",
          "15",
          "derby.language.statementCacheSize",
          "500");

  private EmbeddedDerby() {}

  /** Prepares Derby to run in this process, and returns the URL of the database in a folder. */
  public static String configure(Path folder) {
    SETTINGS.forEach(System.getProperties()::putIfAbsent);
    System.setProperty("derby.system.home", folder.toString());
    return "jdbc:derby:" + NAME;
  }
}
