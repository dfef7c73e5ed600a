package org.tallyhouse.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HomeTest {
  @TempDir Path folder;

  private Map<String, String> settingsOf(String text) throws IOException {
    Files.writeString(folder.resolve("tallyhouse.properties"), text);
    return new Home(folder).settings();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C:\\keys\\site.p12",
        "C:\\temp\\new\\users",
        "\\\\server\\share\\",
        "pass\\word",
        "ends with\\",
        "{a}${b} #ü=:!"
      })
  void valueIsTakenAsItIsWritten(String value) throws IOException {
    assertThat(settingsOf("a.one = %s\r\nA_TWO=%1$s\n\n# Not\\\na.three: %1$s".formatted(value)))
        .isEqualTo(Map.of("a.one", value, "A_TWO", value, "a.three", value));
  }

  @Test
  void fileThatJavaHasWrittenKeepsItsMeaning() throws IOException {
    Properties written = new Properties();
    written.putAll(
        Map.of("a.url", "jdbc:postgresql://db/t?a=b", "a.password", "ü\\n#!\\", "a b", "\\\\"));
    try (OutputStream out = Files.newOutputStream(folder.resolve("tallyhouse.properties"))) {
      written.store(out, "A comment");
    }

    assertThat(new Home(folder).settings()).isEqualTo(written);
  }

  @Test
  void valueCanGoOnOverSeveralLines() throws IOException {
    assertThat(
            settingsOf("a.parts=ONE, \\\n    TWO, \\\nTHREE\na.url=tcp://b?\\\n  sslEnabled=true"))
        .isEqualTo(Map.of("a.parts", "ONE, TWO, THREE", "a.url", "tcp://b?sslEnabled=true"));
  }
}
