package org.tallyhouse.agents.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AgentSharesTest {
  private final AgentShares shares = new AgentShares();

  @Test
  void aRunGetsHalfOfWhatTheOthersHaveLeft() {
    assertThat(shares.takeFirst("A")).isTrue();
    assertThat(shares.takeMore(19)).isEqualTo(9);
    assertThat(shares.takeFirst("B")).isTrue();
    assertThat(shares.takeMore(19)).isEqualTo(4);
  }

  @Test
  void anAgentWithManyCriteriaLeavesRoomForThreeOthers() {
    int runs = 0;
    while (shares.takeFirst("GREEDY")) {
      shares.takeMore(19);
      runs++;
    }

    assertThat(runs).isEqualTo(4);
    assertThat(shares.takeFirst("A")).isTrue();
    assertThat(shares.takeFirst("B")).isTrue();
    assertThat(shares.takeFirst("C")).isTrue();
    assertThat(shares.takeFirst("D")).isFalse();

    shares.giveBackFirst("A");
    assertThat(shares.takeFirst("GREEDY")).isFalse();
    assertThat(shares.takeFirst("A")).isTrue();
  }
}
