package org.tallyhouse.reprocess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * Rows of a table as CSV, under the table's own headings and each with its line in the file. Bad
 * rows are parked in this form, so that an operator mends them as rows.
 *
 * @param rows the headings first, and each with its line as its first cell
 */
@Exported
public record RowSheet(char separator, List<List<String>> rows) {
  /** The first heading, by which such a text is known. */
  public static final String LINE = "File line";

  private static final Pattern START = Pattern.compile("\\uFEFF?\"?" + LINE + "\"?([,;])");

  /** Whether a message is rows and not XML. */
  public static boolean is(XmlBody message) {
    byte[] start = Arrays.copyOf(message.bytes(), Math.min(message.bytes().length, 64));
    return separatorOf(new XmlBody(start, requireNonNullElse(message.charset(), UTF_8)).text())
        .isPresent();
  }

  /** The separator of a text that begins as a sheet does. */
  public static Optional<Character> separatorOf(String text) {
    Matcher start = START.matcher(text);
    return start.lookingAt() ? Optional.of(start.group(1).charAt(0)) : Optional.empty();
  }

  /** Reads a text, unless it is no sheet or its quotation marks do not pair up. */
  public static Optional<RowSheet> read(String text) {
    try {
      return separatorOf(text)
          .map(separator ->
              new RowSheet(
                  separator,
                  CsvReader.builder()
                      .fieldSeparator(separator)
                      .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                      .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                      .allowUnclosedQuote(false)
                      .ofCsvRecord(text.replace("\uFEFF", ""))
                      .stream()
                      .map(CsvRecord::getFields)
                      .toList()));
    } catch (CsvParseException _) {
      return Optional.empty();
    }
  }

  /** A writer of a sheet's rows, which passes each on at once. */
  public static CsvWriter writer(char separator, StringWriter out) {
    return CsvWriter.builder()
        .fieldSeparator(separator)
        .lineDelimiter(LineDelimiter.LF)
        .bufferSize(0)
        .build(out);
  }

  public String text() {
    StringWriter text = new StringWriter();
    rows.forEach(writer(separator, text)::writeRecord);
    return text.toString();
  }
}
