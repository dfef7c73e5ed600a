package org.tallyhouse.inventory.load.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CadenceTest {
  private static final Instant NOW = Instant.parse("2027-03-10T07:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "5 29 53, false",
    "29 53 77, false",
    "31 55 79, true",
    "500 600, false",
    "31 55 127 151 175, true",
    "1 2 3, false",
    "2 3 4, true"
  })
  void aNodeIsLateAQuarterPastItsUsualGap(String hoursAgo, boolean late) {
    List<Instant> counts =
        Stream.of(hoursAgo.split(" "))
            .map(hours -> NOW.minus(Duration.ofHours(Long.parseLong(hours))))
            .toList();

    assertThat(Cadence.of("N", counts, NOW).late()).isEqualTo(late);
  }
}
