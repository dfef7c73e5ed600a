package org.tallyhouse.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import org.tallyhouse.home.BadSetting;

/**
 * The variables launcher.* of Liberty's configuration. They go into a file that only the server's
 * user can read, because system properties are shown by JMX, in dumps and to monitoring agents.
 *
 * <p>Liberty has no way to quote a value. It trims it, replaces each ${...} in it, and takes the
 * start of a password for the name of a cipher. So each value is encoded in a way that its reader
 * undoes.
 */
final class LibertyVariables {
  private final StringBuilder elements = new StringBuilder();

  /** Refuses a setting that Liberty would change, and for which its reader knows no encoding. */
  static String requireLiteral(String setting, String value) {
    if (value.contains("${") || value.chars().anyMatch(Character::isISOControl)) {
      throw new BadSetting(setting, "it may hold neither ${ nor a control character");
    }
    return value;
  }

  /** Adds a value that Liberty reads as text. */
  void text(String setting, String value) {
    add(setting, requireLiteral(setting, value));
  }

  /** Adds a value that Liberty reads as a password, in its own {xor} encoding. */
  void password(String setting, String value) {
    add(setting, xor(value));
  }

  /**
   * Liberty decodes a data source's password, and does so again if it then begins like a cipher.
   */
  void dataSourcePassword(String setting, String value) {
    password(setting, value.trim().matches("(?s)\\{.*}.*") ? xor(value) : value);
  }

  private static String xor(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (bytes[i] ^ '_');
    }
    return value.isEmpty() ? "" : "{xor}" + Base64.getEncoder().encodeToString(bytes);
  }

  /** Adds a value that Liberty only passes on to our own code. */
  void urlEncoded(String setting, String value) {
    add(setting + ".encoded", URLEncoder.encode(value, UTF_8));
  }

  /** The prefix is changed, since Liberty shows its variables to the application as settings. */
  private void add(String setting, String value) {
    String name = setting.replaceFirst("^tallyhouse", "launcher");
    String quoted = value.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    elements.append("  <variable name=\"%s\" value=\"%s\"/>\n".formatted(name, quoted));
  }

  void write(Path file) {
    try {
      // A temporary file has mode 600 from the start.
      Path draft = Files.createTempFile(file.getParent(), null, null);
      Files.writeString(draft, "<server>\n" + elements + "</server>\n");
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
