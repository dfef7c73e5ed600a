package org.tallyhouse.platform.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1200        | 1200
          +040.000    | 40
          1.200       | 1.2
          .5          | 0.5
          5.          | 5
          12,5        | 12.5
          0,125       | 0.125
          1234,567    | 1234.567
          1,200.00    | 1200
          1.200,50    | 1200.5
          1,200,000   | 1200000
          1.200.000   | 1200000
          1 200,500   | 1200.5
          1'200.5     | 1200.5
          1,20,000    | 120000
          1.2E3       | 1200
          1e-2        | 0.01
          -7          | -7
          7-          | -7
          (7)         | -7
          −7          | -7
          """)
  void readsCommonSpellings(String text, BigDecimal expected) {
    assertThat(Numbers.decimal(text)).isEqualByComparingTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "", "-", "(", "()", "abc", "1,2,3", "1.2.3", "12 5", "--1", "-1-", "NaN", "5 kg", "1,200,5"
      })
  void refusesWhatIsNoNumber(String text) {
    assertThatThrownBy(() -> Numbers.decimal(text)).hasMessageStartingWith("is not a number");
  }

  @Test
  void namesBothReadingsOfAnAmbiguousComma() {
    assertThatThrownBy(() -> Numbers.decimal("1,200")).hasMessageContaining("1200 or 1.2;");
  }

  @Test
  void neverRounds() {
    assertThat(Numbers.decimal("1.50000000", 3, 4)).isEqualTo(new BigDecimal("1.5000"));
    assertThatThrownBy(() -> Numbers.decimal("1.00001", 3, 4)).hasMessageContaining("4 decimal");
    assertThatThrownBy(() -> Numbers.decimal("1E999", 3, 4)).hasMessageContaining("3 digits");
  }

  @Test
  void readsBackWhatLocalesWrite() {
    Random random = new Random(1);
    for (String locale : List.of("en-US", "de-DE", "fr-FR", "de-CH", "sv-SE")) {
      DecimalFormat format =
          new DecimalFormat("#,##0.00", new DecimalFormatSymbols(Locale.forLanguageTag(locale)));
      for (int i = 0; i < 500; i++) {
        BigDecimal number = BigDecimal.valueOf(random.nextLong() >> (20 + random.nextInt(43)), 2);
        assertThat(Numbers.decimal(format.format(number))).isEqualByComparingTo(number);
      }
    }
  }
}
