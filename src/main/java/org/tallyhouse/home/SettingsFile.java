package org.tallyhouse.home;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads tallyhouse.properties. It is a Java properties file, except that a backslash is an ordinary
 * character, as in a password or a Windows path, unless its line can only have meant it as an
 * escape.
 */
final class SettingsFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern BLANK_OR_COMMENT = Pattern.compile("\\s*([#!].*)?", Pattern.DOTALL);
  private static final Pattern SETTING =
      Pattern.compile("\\s*[A-Za-z]+([._][\\w-]+)+\\s*=.*", Pattern.DOTALL);

  /** The escapes that {@link Properties#store} writes for printable characters. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\:=#! ]|u\\p{XDigit}{4})");

  private SettingsFile() {}

  /** The entries of a file, or none if it does not exist. */
  static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try {
      if (Files.exists(file)) {
        Deque<String> lines =
            new ArrayDeque<>(Files.readString(file).replace(BYTE_ORDER_MARK, "").lines().toList());
        while (!lines.isEmpty()) {
          properties.load(new StringReader(escaped(nextEntry(lines))));
        }
      }
    } catch (IOException e) {
      throw new BadSetting(file + " cannot be read as a UTF-8 properties file: " + e);
    }
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, name -> properties.getProperty(name).strip()));
  }

  /** Takes a line, and joins to it the lines on which it goes on. */
  private static String nextEntry(Deque<String> lines) {
    String entry = lines.remove();
    while (!lines.isEmpty() && goesOn(entry, lines.element())) {
      entry = entry.substring(0, entry.length() - 1) + lines.remove().stripLeading();
    }
    return entry;
  }

  private static boolean goesOn(String line, String next) {
    return withoutEscapes(line).endsWith("\\")
        && !BLANK_OR_COMMENT.matcher(line).matches()
        && !BLANK_OR_COMMENT.matcher(next).matches()
        && !SETTING.matcher(next).matches();
  }

  private static String escaped(String entry) {
    return withoutEscapes(entry).contains("\\") ? entry.replace("\\", "\\\\") : entry;
  }

  private static String withoutEscapes(String line) {
    return ESCAPE.matcher(line).replaceAll("_");
  }
}
