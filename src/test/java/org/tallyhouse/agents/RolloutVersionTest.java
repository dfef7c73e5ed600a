package org.tallyhouse.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.api.RolloutListener;
import org.tallyhouse.api.StageRolloutUtils;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.platform.settings.Settings;

class RolloutVersionTest {
  @ParameterizedTest
  @ValueSource(strings = {"-1", "9223372036854775808", "1.0", "v2", "1 000", "+3", "١"})
  void badVersionStopsTheStart(String text) {
    assertThatThrownBy(() -> new RolloutVersion(new Settings(_ -> text)))
        .isInstanceOf(BadSetting.class)
        .hasMessageContainingAll("yfs.rollout.version", text, "0 to 9223372036854775807");
  }

  @Test
  void versionIsFixedAndStampedOnNewEntities() {
    assertThat(RolloutVersion.parse("9223372036854775807")).isEqualTo(Long.MAX_VALUE);
    assertThat(new RolloutVersion(new Settings(_ -> null)).number()).isZero();
    assertThatThrownBy(() -> StageRolloutUtils.fix(1)).hasMessageContaining("only with a restart");
    assertThat(StageRolloutUtils.getRolloutVersion()).isEqualTo("0");

    AtomicLong stamp = new AtomicLong(-1);
    new RolloutListener().stamp((RolloutListener.Stamped) stamp::set);
    assertThat(stamp).hasValue(0);
  }
}
