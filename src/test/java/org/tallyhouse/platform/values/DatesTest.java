package org.tallyhouse.platform.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-02-01",
        "2027-2-1",
        "2027/02/01",
        "20270201",
        "20270201233000",
        "20270201T233000Z",
        "01.02.2027",
        "1. 2. 2027",
        "01-Feb-2027",
        "01FEB2027",
        "1 February 2027",
        "Feb 1, 2027",
        "Monday, February 1, 2027",
        "2027-02-01+14:00",
        "2027-02-01 00:00:00.000",
        "2027-02-01T23:30:00-08:00"
      })
  void readsTheCalendarDateAsWritten(String text) {
    assertThat(Dates.date(text)).isEqualTo(LocalDate.of(2027, 2, 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"2027-02-30", "01.02.27", "2/1/27", "46419", "13/13/2027", "soon", "2027-02-01x"})
  void refusesWhatIsNoDate(String text) {
    assertThatThrownBy(() -> Dates.date(text)).hasMessageStartingWith("is not a date");
  }

  @Test
  void slashedDateIsReadRightOrRefusedButNeverMisread() {
    for (String pattern : List.of("dd/MM/yyyy", "M/d/yyyy", "d-M-yyyy")) {
      for (LocalDate date = LocalDate.of(2028, 1, 1);
          date.getYear() == 2028;
          date = date.plusDays(1)) {
        String text = date.format(DateTimeFormatter.ofPattern(pattern));
        if (date.getDayOfMonth() > 12 || date.getDayOfMonth() == date.getMonthValue()) {
          assertThat(Dates.date(text)).isEqualTo(date);
        } else {
          assertThatThrownBy(() -> Dates.date(text))
              .hasMessageContainingAll("could be two dates", date.toString());
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2027-02-01T14:30:00Z, 2027-02-01T14:30:00Z",
    "2027-02-01T14:30:00.1234567+0200, 2027-02-01T12:30:00.123456Z",
    "2027-02-01 14:30, 2027-02-01T13:30:00Z",
    "2/13/2027 12:05:00 AM, 2027-02-12T23:05:00Z",
    "01.07.2027 2:05 pm, 2027-07-01T12:05:00Z"
  })
  void timeWithoutOffsetIsInTheGivenZone(String text, Instant expected) {
    assertThat(Dates.dateTime(text).at(BERLIN)).isEqualTo(expected);
  }

  @Test
  void refusesATimeThatNamesNoSingleMoment() {
    assertThatThrownBy(() -> Dates.dateTime("2027-02-01")).hasMessageContaining("no time of day");
    assertThatThrownBy(() -> Dates.dateTime("2027-10-31 02:30").at(BERLIN))
        .hasMessageContaining("clock change");
  }
}
