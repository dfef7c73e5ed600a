package org.tallyhouse.platform.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingsTest {
  /** A document in an encoding, with the given bytes inside an attribute on its last line. */
  private static XmlBody document(String encoding, String lines, String hex) {
    Charset charset = Charset.forName(encoding);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(
        ("<?xml version='1.0' encoding='" + encoding + "'?><a>" + lines + "<b c='")
            .getBytes(charset));
    bytes.writeBytes(HexFormat.of().parseHex(hex));
    bytes.writeBytes("-1'/></a>".getBytes(charset));
    return new XmlBody(bytes.toByteArray(), null);
  }

  private static String value(XmlBody body) throws BadXml {
    XmlReader xml = body.reader();
    xml.nextChild();
    xml.nextChild();
    String value = xml.attributeValue(0);
    xml.finish();
    return value;
  }

  @ParameterizedTest
  @CsvSource({
    "US-ASCII, E9",
    "UTF-8, E9",
    "UTF-8, 80",
    "UTF-8, C0AF",
    "UTF-8, E080AF",
    "UTF-8, F08080AF",
    "UTF-8, EDA080",
    "UTF-8, EDA0BDEDB880",
    "UTF-8, F4908080",
    "UTF-8, EFBFBF",
    "UTF-16BE, D800",
    "UTF-16LE, 00DC",
    "windows-1252, 81",
    "windows-1252, 8D",
    "windows-1252, 8F",
    "windows-1252, 90",
    "windows-1252, 9D",
    "Shift_JIS, FBFC",
    "Shift_JIS, FAB1",
    "Shift_JIS, 8740",
    "EUC-KR, FFFF"
  })
  void bytesThatTheEncodingLacksAreNamedWithTheirLine(String encoding, String hex) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      for (int lines : List.of(0, 2, 20_000)) {
        XmlBody body = document(encoding, (" " + lineEnd).repeat(lines), hex);

        assertThatThrownBy(() -> value(body))
            .isInstanceOfSatisfying(
                BadXml.class, bad -> assertThat(bad.problem().line()).isEqualTo(lines + 1))
            .hasMessageContaining("is not valid %s at line %d:", encoding, lines + 1);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "windows-31j, FBFC, 髙",
    "Shift_JIS, 8D82, 高",
    "windows-1252, 80, €",
    "ISO-8859-1, E9, é",
    "UTF-8, F09F9880, 😀",
    "UTF-16LE, 3DD800DE, 😀",
    "IBM037, 51, é"
  })
  void bytesThatItHasAreReadWhereverABufferEnds(String encoding, String hex, String text)
      throws BadXml {
    for (String padding : List.of("", " ", "  ", "   ")) {
      assertThat(value(document(encoding, padding, hex.repeat(9000))))
          .isEqualTo(text.repeat(9000) + "-1");
    }
  }

  @Test
  void byteOrderMarkWinsOverTheDeclarationAndTheTransport() throws BadXml {
    String xml = "\uFEFF<?xml version='1.0' encoding='windows-1252'?><a><b c='é'/></a>";
    for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
      byte[] bytes = xml.getBytes(Charset.forName(encoding));

      assertThat(value(new XmlBody(bytes, null))).isEqualTo("é");
      assertThat(value(new XmlBody(bytes, ISO_8859_1))).isEqualTo("é");
    }
  }

  @Test
  void unknownEncodingIsNamed() {
    XmlBody body = new XmlBody("<?xml version='1.0' encoding='ANSI'?><a/>".getBytes(UTF_8), null);

    assertThatThrownBy(body::reader)
        .hasMessageContainingAll("an encoding that is not known", "ANSI");
    assertThat(body.text()).endsWith("<a/>");
  }

  @Test
  void documentCutWithinACharacterMayYetBecomeWhole() {
    byte[] cut = Arrays.copyOf("<a><b c='€".getBytes(UTF_8), 10);

    assertThatThrownBy(() -> value(new XmlBody(cut, null)))
        .isInstanceOfSatisfying(BadXml.class, bad -> assertThat(bad.endsShort()).isTrue());
  }

  @Test
  void halfOfASurrogatePairInTextIsNoQuestionMark() throws BadXml {
    assertThatThrownBy(() -> value(XmlBody.of("<a><b c='" + (char) 0xD83D + "-1'/></a>")))
        .hasMessageContaining("is not valid UTF-16BE at line 1");
    assertThat(value(XmlBody.of("<a><b c='😀'/></a>"))).isEqualTo("😀");
  }

  @Test
  void textForAnEditorShowsBadBytesAndStaysAnErrorUntilTheyAreReplaced() throws BadXml {
    String text = document("windows-1252", "", "E981").text();

    assertThat(text).contains("c='é&bytes-81;-1'");
    assertThatThrownBy(() -> value(XmlBody.of(text))).hasMessageContaining("bytes-81");
    assertThat(value(XmlBody.of(text.replace("&bytes-81;", "ü")))).isEqualTo("éü-1");
  }

  @Test
  void blankLineBeforeTheDeclarationIsNamed() {
    for (String start : List.of("\n", "\r\n\r\n", " ", "\uFEFF\n")) {
      assertThatThrownBy(() -> value(XmlBody.of(start + "<?xml version='1.0'?><a><b c=''/></a>")))
          .hasMessageContaining("a blank line or a space before <?xml");
    }
  }
}
