package org.tallyhouse.platform.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.paging.Page;

class CsvTest {
  /** The line that a value makes as the second of two cells. */
  private static String line(Object value) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Csv<Object>()
        .column("A", _ -> "x")
        .column("B", row -> row)
        .write(_ -> new Page<>(List.of(value), null), out);
    return out.toString(UTF_8).substring("A,B\r\n".length()).stripTrailing();
  }

  @Test
  void formulaGetsAnApostropheWhereverACellCouldBegin() throws IOException {
    assertThat(line("=1+1")).isEqualTo("x,'=1+1");
    assertThat(line("a;=1+1")).isEqualTo("x,a;'=1+1");
    assertThat(line("a\t@b")).isEqualTo("x,a\t'@b");
    assertThat(line("a\r\n+1")).isEqualTo("x,\"a\r\n'+1\"");
    assertThat(line("a;\"=1")).isEqualTo("x,\"a;'\"\"=1\"");
  }

  @Test
  void otherTextAndNegativeNumbersStayAsTheyAre() throws IOException {
    assertThat(line("A-1;B=2")).isEqualTo("x,A-1;B=2");
    assertThat(line(new BigDecimal("-5"))).isEqualTo("x,-5");
  }

  @Test
  void noPieceOfAnyTextBeginsAFormula() throws IOException {
    Random random = new Random(7);
    String alphabet = "a;\t\r\n\" =+-@";
    for (int i = 0; i < 5000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(6, 0, alphabet.length()).forEach(at -> text.append(alphabet.charAt(at)));

      assertThat(line(text.toString()).split("[,;\t\r\n]"))
          .noneMatch(piece -> piece.matches("[\" ]*[-=+@].*"));
    }
  }
}
