package org.tallyhouse.benchmark;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.tallyhouse.testing.ApiClient;

/** Has a server run an agent once. */
final class AgentRuns {
  private AgentRuns() {}

  /** The seconds from the trigger until a run has completed with so many jobs done. */
  static double time(ApiClient admin, String agent, String criteria, int jobs) throws Exception {
    String path = "/agents/" + agent;
    admin.post(path + "/pause").ok();
    admin.put(path + "/criteria", criteria).ok();
    int before =
        admin.list(path + "/runs").stream().mapToInt(run -> run.getInt("id")).max().orElse(0);
    return Figures.seconds(() -> {
      admin.post(path + "/resume").ok();
      admin.post(path + "/trigger").ok();
      await()
          .atMost(Duration.ofMinutes(10))
          .pollInterval(Duration.ofMillis(100))
          .until(() ->
              admin.list(path + "/runs?state=COMPLETED").stream()
                  .anyMatch(run -> run.getInt("id") > before && run.getInt("jobsDone") == jobs));
    });
  }
}
