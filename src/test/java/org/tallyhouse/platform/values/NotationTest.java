package org.tallyhouse.platform.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotationTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          , | 1.200       | 1200
          , | 1,200       | 1.2
          , | -1.234.567,5 | -1234567.5
          , | 1 200,5     | 1200.5
          , | (1.200)     | -1200
          . | 1,200       | 1200
          . | 1.200       | 1.2
          . | 12,34,567   | 1234567
          """)
  void markSettlesANumber(String mark, String text, BigDecimal number) {
    assertThat(Numbers.decimal(new Notation(mark, null).number(text))).isEqualByComparingTo(number);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {", | 12.5", ", | 0.750", ", | 1,200.00", ". | 12,5", ". | 1.200.000", ". | 1.200,5"})
  void numberWithTheOtherMarkIsRefused(String mark, String text) {
    assertThatThrownBy(() -> new Notation(mark, null).number(text))
        .hasMessageContaining("is not a number with the decimal mark");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DMY | 01/02/2027       | 2027-02-01
          MDY | 1.2.2027         | 2027-01-02
          MDY | 1/2/27 2:30 PM   | 2027-01-02T14:30:00
          YMD | 27-02-01         | 2027-02-01
          MDY | 2027-02-01       | 2027-02-01
          """)
  void orderSettlesADate(Notation.DateOrder order, String text, String iso) {
    assertThat(Dates.written(new Notation(null, order).date(text)).iso()).isEqualTo(iso);
  }

  @Test
  void dateInTheOtherOrderIsRefused() {
    assertThatThrownBy(() -> new Notation(null, Notation.DateOrder.MDY).date("13/02/2027"))
        .hasMessageContaining("not a date in the order MDY");
  }

  @Test
  void escapedFormulasReadBackAsTheyWere() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String text =
          random
              .ints(random.nextInt(7), 0, 8)
              .mapToObj(at -> "'=-; \"a1".substring(at, at + 1))
              .collect(Collectors.joining());
      assertThat(FormulaEscape.remove(FormulaEscape.add(text))).isEqualTo(text);
    }
  }
}
