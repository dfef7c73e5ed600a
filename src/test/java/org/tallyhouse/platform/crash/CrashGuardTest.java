package org.tallyhouse.platform.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.Workers;

class CrashGuardTest {
  @TempDir private Path folder;

  private CrashGuard restart() {
    return new CrashGuard(new Home(folder), new Workers(Thread::new));
  }

  private void crash(String name, String progress, int times) {
    Crashes.during(new Home(folder), name, progress, times);
  }

  private boolean isGivenUp(String name, String progress) {
    try (CrashGuard.Attempt attempt = restart().begin(name, progress, Duration.ZERO)) {
      return attempt.isGivenUp();
    }
  }

  @Test
  void workIsGivenUpAfterThreeCrashesInARowAndThenGetsAFreshStart() {
    crash("a", "", 2);
    assertThat(isGivenUp("a", "")).isFalse();
    crash("a", "", 2);
    assertThat(isGivenUp("a", "")).isFalse();
    crash("a", "", 3);
    assertThat(isGivenUp("b", "")).isFalse();
    assertThat(isGivenUp("a", "")).isTrue();
    assertThat(isGivenUp("a", "")).isFalse();
    assertThat(folder.resolve("running")).isEmptyDirectory();
  }

  @Test
  void workThatGetsFurtherIsNeverGivenUp() {
    for (int step = 0; step < 5; step++) {
      crash("a", "step " + step, 2);
    }
    assertThat(isGivenUp("a", "step 4")).isFalse();
  }

  @Test
  void anOrderlyStopIsNoCrash() {
    crash("a", "", 2);
    CrashGuard guard = restart();
    guard.begin("a", "", Duration.ZERO);
    guard.stop(new Stopping());
    guard.begin("late", "", Duration.ZERO);

    assertThat(folder.resolve("running")).isEmptyDirectory();
  }

  @Test
  void workThatRanBesideTheCulpritIsKeptApartFromIt() {
    crash("culprit", "", 1);
    crash("innocent", "", 1);
    for (int crashes = 1; crashes < CrashGuard.CRASHES; crashes++) {
      CrashGuard guard = restart();
      guard.begin("culprit", "", Duration.ZERO);
      assertThatThrownBy(() -> guard.begin("innocent", "", Duration.ZERO))
          .isInstanceOf(Refusal.class);
      guard.begin("new", "", Duration.ZERO).close();
    }

    assertThat(isGivenUp("culprit", "")).isTrue();
    assertThat(isGivenUp("innocent", "")).isFalse();
  }

  @Test
  void theTurnPassesOnAndANoteThatWasCutShortCountsForNothing() throws IOException {
    crash("a", "", 1);
    crash("b", "", 1);
    CrashGuard guard = restart();
    guard.begin("a", "", Duration.ZERO).close();
    guard.begin("b", "", Duration.ZERO);
    Files.writeString(folder.resolve("running").resolve(DigestUtils.sha256Hex("b")), "b\n\n");

    assertThat(isGivenUp("b", "")).isFalse();
  }
}
