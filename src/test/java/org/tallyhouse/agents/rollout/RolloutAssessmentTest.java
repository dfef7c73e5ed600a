package org.tallyhouse.agents.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tallyhouse.agents.criteria.VersionRange;
import org.tallyhouse.api.PendingJobs;

class RolloutAssessmentTest {
  private static final List<ServerTable.Server> LIVE =
      List.of(new ServerTable.Server("a", 1, List.of()), new ServerTable.Server("b", 2, List.of()));

  @Test
  void versionIsSafeToStopOnceAnotherTakesItsJobs() {
    RolloutAssessment picture = new RolloutAssessment(LIVE);
    picture.addJobs(
        "A",
        Map.of(1L, new VersionRange(1, 1), 2L, new VersionRange(-1, 2)),
        List.of(new PendingJobs.Count(1L, 5)));

    assertThat(picture.versions()).allMatch(Rollout.Version::safeToStop);
  }

  @Test
  void versionIsNotCalledSafeToStopWhenItsJobsCannotBeCounted() {
    RolloutAssessment uncounted = new RolloutAssessment(LIVE);
    uncounted.addUncounted("A", Map.of(1L, new VersionRange(1, 1), 2L, new VersionRange(-1, 2)));
    RolloutAssessment unknown = new RolloutAssessment(LIVE);
    unknown.addUnknown("B", Set.of(2L));

    for (RolloutAssessment picture : List.of(uncounted, unknown)) {
      assertThat(picture.versions())
          .extracting(Rollout.Version::version, Rollout.Version::safeToStop)
          .containsExactly(tuple("2", false), tuple("1", true));
    }
  }
}
