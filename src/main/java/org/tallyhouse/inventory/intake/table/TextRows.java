package org.tallyhouse.inventory.intake.table;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.platform.encoding.UndecodableBytes;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.reprocess.RowSheet;

/** The rows of text with separators. The separator is the one under which the heading row reads. */
public final class TextRows implements RowSource {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final Pattern LINE = Pattern.compile("[^\\r\\n]*+(?:\\r\\n|[\\r\\n]|\\z)");
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.,]*");
  private static final String HOW_TO_QUOTE =
      "Put a value that holds a quotation mark in quotation marks, and double its own.";
  private static final Pattern NAMED_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])");

  /** How much is read ahead, to learn the table's usual width and its decimal mark. */
  private static final int SAMPLE_ROWS = 1000;

  /**
   * Added as a last cell, since the parser says nothing of how its text ended. It shows whether the
   * last line was ended, and whether a quotation mark was left open. No file can hold it.
   */
  private static final String END = "\uFFFF";

  private final Reader text;
  private final Deque<TableRow> sample = new ArrayDeque<>();
  private final Columns columns;
  private final Iterator<CsvRecord> records;
  private final boolean isSheet;
  private final boolean isPointInDoubt;
  private final int quantity;

  /** The number of cells up to the last column that is read. */
  private int lastRead;

  private char separator = ',';
  private int linesBefore;
  private int charsBefore;
  private int lastLine;
  private int unendedLine;
  private boolean hasShortRows;
  private boolean hasRows;

  /** The fewest cells that a row at the table's start has. */
  private int usualWidth;

  /** Opens a table. It closes the text with itself. */
  public TextRows(Reader in, FileOptions options) throws BadFile, IOException {
    text = in;
    String start = readStart();
    Optional<Character> ofSheet = options.part() ? RowSheet.separatorOf(start) : Optional.empty();
    isSheet = ofSheet.isPresent();
    ofSheet.ifPresent(found -> separator = found);
    if (!isSheet) {
      findHeadings(start, options);
    }
    Reader all =
        new SequenceReader(
            new StringReader(start.substring(charsBefore)), in, new StringReader(separator + END));
    records = parser(separator, all).iterator();
    TableRow headings = requireNonNull(read());
    columns = new Columns(withoutBlankEnd(headings, options), options);
    quantity = columns.quantityOf(null);
    lastRead =
        1
            + IntStream.range(0, columns.width())
                .filter(column -> columns.attribute(column) != null)
                .max()
                .orElse(0);
    hasRows = false;
    readSample();
    isPointInDoubt =
        isSheet
            ? separator != ','
            : (!columns.isOwnExport() && sample.stream().anyMatch(Cells::hasDecimalComma))
                || Cells.arePointsInDoubt(
                    sample.stream().map(row -> row.cell(quantity)).toList(), separator == ',');
  }

  /**
   * A separator after the last heading makes no column if that heading is the quantity's and the
   * separator is a comma. Otherwise the end of an unquoted 1,200 would slip under it unseen.
   */
  private TableRow withoutBlankEnd(TableRow headings, FileOptions options) {
    int width = new Columns(headings, options).quantityOf(null) + 1;
    return !isSheet
            && separator == ','
            && width > 0
            && width < headings.cells().size()
            && headings.isBlankFrom(width)
        ? new TableRow(headings.line(), headings.cells().subList(0, width))
        : headings;
  }

  private String readStart() throws BadFile, IOException {
    char[] start = new char[TableRow.MAX_SIZE];
    try {
      return new String(start, 0, IOUtils.read(text, start)).replaceFirst("^\\uFEFF+", "");
    } catch (UndecodableBytes e) {
      throw undecodable(e);
    }
  }

  /** Each line is tried on its own, so that a stray quotation mark in a title does no harm. */
  private void findHeadings(String start, FileOptions options) throws BadFile {
    Matcher named = NAMED_SEPARATOR.matcher(start);
    List<Character> separators = new ArrayList<>(SEPARATORS);
    boolean namesSeparator = named.lookingAt();
    if (namesSeparator) {
      separators.add(0, named.group(1).charAt(0));
    }
    HeadingSearch search = new HeadingSearch(options);
    Matcher lines = LINE.matcher(start);
    for (int before = 0, tried = 0;
        tried < HeadingSearch.ROWS && !search.isDone() && lines.find();
        before++) {
      if (lines.group().chars().noneMatch(Character::isLetterOrDigit)
          || (before == 0 && namesSeparator)) {
        continue;
      }
      tried++;
      for (char candidate : separators) {
        if (search.offer(
            new TableRow(before + 1, firstRecord(candidate, start.substring(lines.start()))))) {
          separator = candidate;
          linesBefore = before;
          charsBefore = lines.start();
        }
      }
    }
    long zeros = start.chars().filter(c -> c == 0).count();
    if (zeros > (search.isDone() ? start.length() / 4 : 0)) {
      throw new BadFile(
          "The file is not text, or is UTF-16 with no byte order mark; a feed can name that encoding. "
              + StockFormats.READ);
    }
    if (search.isEmpty()) {
      throw HeadingSearch.empty();
    }
  }

  private static List<String> firstRecord(char separator, String text) {
    try {
      return parser(separator, new StringReader(text)).iterator().next().getFields();
    } catch (CsvParseException _) {
      return List.of();
    }
  }

  private static CsvReader<CsvRecord> parser(char separator, Reader text) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .trimWhitespacesAroundQuotes(true)
        .maxBufferSize(TableRow.MAX_SIZE)
        .build(
            CsvRecordHandler.of(limits ->
                limits
                    .maxFields(Columns.MAX)
                    .maxFieldSize(TableRow.MAX_SIZE)
                    .maxRecordSize(TableRow.MAX_SIZE)),
            text);
  }

  private void readSample() throws BadFile, IOException {
    int size = 0;
    while (sample.size() < SAMPLE_ROWS && size < TableRow.MAX_SIZE) {
      TableRow row = read();
      if (row == null) {
        break;
      }
      sample.add(row);
      size += row.size();
    }
    usualWidth = sample.stream().mapToInt(row -> row.cells().size()).min().orElse(0);
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public boolean mayEndWithin(TableRow row, int column) {
    return row.line() == unendedLine && column == row.cells().size() - 1;
  }

  @Override
  public boolean isPointInDoubt() {
    return isPointInDoubt;
  }

  @Override
  public @Nullable TableRow next() throws BadFile, IOException {
    TableRow row = sample.isEmpty() ? read() : sample.remove();
    if (row == null || isSheet) {
      return row;
    }
    requireNoSwallowedRows(row);
    return fitted(row);
  }

  /**
   * Two stray quotation marks make one cell of all rows between them. That shows when the cell's
   * lines, read with no regard for quotation marks, have quantities where the table has them.
   */
  private void requireNoSwallowedRows(TableRow row) throws BadFile {
    if (quantity < 0 || !row.hasLineBreak()) {
      return;
    }
    String mark = String.valueOf(separator);
    long rows =
        String.join(mark, row.cells())
            .lines()
            .map(line -> new TableRow(0, List.of(line.split(Pattern.quote(mark), -1))))
            .filter(line ->
                line.cells().size() >= lastRead && NUMBER.matcher(line.cell(quantity)).matches())
            .count();
    if (rows > 1) {
      throw new BadFile(
          "A quotation mark in the row at line %d makes one cell of %d rows. %s"
              .formatted(row.line(), rows, HOW_TO_QUOTE));
    }
  }

  /**
   * Drops the blank cells past the last heading, where all rows have them or the quantity comes
   * last. Elsewhere they may be what a stray separator has pushed out, so they stay, and the row is
   * bad for its width.
   */
  private TableRow fitted(TableRow row) {
    int width = columns.width();
    int cells = row.cells().size();
    if (cells > width && row.isBlankFrom(width) && (cells <= usualWidth || quantity == width - 1)) {
      return new TableRow(row.line(), row.cells().subList(0, width));
    }
    return row;
  }

  /** The next row that is not blank, straight from the parser. */
  private @Nullable TableRow read() throws BadFile, IOException {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        lastLine = (int) Math.min(Integer.MAX_VALUE, linesBefore + record.getStartingLineNumber());
        TableRow row = withoutEnd(record.getFields());
        if (!row.isBlank()) {
          return row;
        }
      }
      return null;
    } catch (CsvParseException _) {
      throw new BadFile(
          "The row after line %d has a stray quotation mark, or is longer than 256 KB. %s"
              .formatted(lastLine, HOW_TO_QUOTE));
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof UndecodableBytes bytes) {
        throw undecodable(bytes);
      }
      throw e;
    }
  }

  private TableRow withoutEnd(List<String> all) throws BadFile {
    String last = all.getLast();
    boolean isLast = last.endsWith(END);
    if (isLast && !last.equals(END)) {
      throw new BadFile(
          "A quotation mark in the row at line "
              + lastLine
              + " is never closed. The file may be cut off.");
    }
    List<String> cells = isLast ? all.subList(0, all.size() - 1) : all;
    if (isSheet) {
      return rowOfSheet(cells);
    }
    // DOS programs end a text with Ctrl-Z.
    TableRow row =
        new TableRow(lastLine, isLast && cells.equals(List.of("\32")) ? List.of() : cells);
    if (!row.isBlank()) {
      boolean isShort = cells.size() < lastRead;
      if (isLast && isShort && hasRows && !hasShortRows) {
        throw new BadFile(
            "The file seems to be cut off: line %d has fewer cells than all rows above it, and no line break. If it is whole, end it with one."
                .formatted(lastLine));
      }
      unendedLine = isLast ? lastLine : 0;
      hasShortRows |= isShort;
      hasRows = true;
    }
    return row;
  }

  /** A row that an operator has added need not have a line. */
  private TableRow rowOfSheet(List<String> cells) {
    String line = cells.isEmpty() ? "" : Text.trim(cells.getFirst());
    return new TableRow(
        line.length() < 10 && !line.isEmpty() && line.chars().allMatch(c -> c >= '0' && c <= '9')
            ? Integer.parseInt(line)
            : lastLine,
        cells.subList(Math.min(1, cells.size()), cells.size()));
  }

  private static BadFile undecodable(UndecodableBytes bytes) {
    return new BadFile(
        bytes.describe(
            "file",
            "Save it as UTF-8, or name its encoding, such as windows-1252, in a feed or as the upload's charset."));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
