package org.tallyhouse.platform.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FloatNoiseTest {
  private final Random random = new Random(14);

  private static BigDecimal read(Object written) {
    return Numbers.decimal(written.toString(), 12, 4);
  }

  /** A four-place number of either sign, with up to so many digits in all. */
  private BigDecimal number(int digits) {
    long bound = (long) Math.pow(10, 1 + random.nextInt(digits));
    return BigDecimal.valueOf(random.nextLong(-bound + 1, bound), 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.5600000000000005      | 0.56
          0.5599999999999999      | 0.56
          0,560000000000001       | 0.56
          1.1102230246251565E-16  | 0
          -5.551115123125783e-17  | 0
          0.09999999997671694     | 0.1
          99.99999999999999       | 100
          123456789.12340002      | 123456789.1234
          0.5600000023841858      | 0.56
          1234.56005859375        | 1234.56
          """)
  void noiseIsRemoved(String written, BigDecimal meant) {
    assertThat(read(written)).isEqualByComparingTo(meant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.56001",
        "0.00001",
        "1E-5",
        "0.560001",
        "0.56000001",
        "0.3333333333333333",
        "1234.03125",
        "0.001953125",
        "123456789012.12345",
        "0.5600100000000005"
      })
  void realPlacesStayAnError(String written) {
    assertThatThrownBy(() -> read(written)).hasMessage("has more than 4 decimal places");
  }

  @Test
  void sumsInDoublesAreReadAsTheirExactResult() {
    for (int i = 0; i < 20_000; i++) {
      BigDecimal exact = BigDecimal.ZERO;
      double noisy = 0;
      for (int terms = 1 + random.nextInt(10); terms > 0; terms--) {
        BigDecimal term = number(9);
        exact = exact.add(term);
        noisy += term.doubleValue();
      }
      assertThat(read(noisy)).as("%s", noisy).isEqualByComparingTo(exact);
    }
  }

  @Test
  void doubleWrittenToItsLastDigitIsTheNumberThatItWasMadeFrom() {
    for (int i = 0; i < 20_000; i++) {
      BigDecimal exact = number(13);
      assertThat(read(new BigDecimal(exact.doubleValue()))).isEqualByComparingTo(exact);
    }
  }

  @Test
  void fifthPlaceIsRefusedAtAnySizeWithOrWithoutNoise() {
    for (int i = 0; i < 20_000; i++) {
      BigDecimal fifth = BigDecimal.valueOf(1 + random.nextInt(9), 5);
      BigDecimal exact = number(16).add(fifth);
      double noisy = number(9).doubleValue() + fifth.doubleValue();

      assertThatThrownBy(() -> read(exact), "%s", exact).hasMessageContaining("4 decimal places");
      assertThatThrownBy(() -> read(noisy), "%s", noisy).hasMessageContaining("4 decimal places");
    }
  }
}
