package org.tallyhouse.inventory.intake.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileEnd;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.format.XmlFormat;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.encoding.Encodings;
import org.tallyhouse.platform.encoding.StrictReader;

/**
 * Text with a heading row and separators. The part of a file that is one ship node's has this form
 * too.
 */
@Service
public class TextFormat extends TableFormat {
  /** How an .xls file begins, and a workbook with a password. */
  private static final String OLD_WORKBOOK = "\320\317\21\340";

  private static final String GZIP = "\37\213";
  private static final Pattern ENDS_LINE = Pattern.compile("[\\r\\n\\x1A]\\x00{0,3}\\z");

  @Override
  public boolean claims(FileContent file) {
    return file.options().part() || isNamed(file, ".csv", ".tsv", ".txt");
  }

  @Override
  public FileEnd end(FileContent file) throws IOException {
    if (file.isGzip()) {
      // Another member can be added to a gzip file that is whole.
      FileEnd packed = endOfGzip(file);
      return packed == FileEnd.WHOLE ? FileEnd.UNMARKED : packed;
    }
    // Some copying tools give a file its full size first, and then overwrite the zeros.
    String tail = XmlFormat.tail(file.path());
    if (tail.isEmpty() || tail.endsWith("\0\0\0\0")) {
      return FileEnd.SHORT;
    }
    return ENDS_LINE.matcher(tail).find() ? FileEnd.UNMARKED : FileEnd.WITHIN_LINE;
  }

  @Override
  public RowSource open(FileContent file) throws BadFile, IOException {
    if (Stream.of("PK\3\4", OLD_WORKBOOK, GZIP).anyMatch(file.start()::startsWith)) {
      throw new BadFile(
          "The file is a workbook or an archive, but is named as text. " + StockFormats.READ);
    }
    boolean isPart = file.options().part();
    InputStream in = new BufferedInputStream(file.open());
    try {
      in.mark(4);
      Charset named = isPart ? UTF_8 : requireNonNullElse(file.namedCharset(), UTF_8);
      Charset charset = Encodings.ofByteOrderMark(in.readNBytes(4)).orElse(named);
      in.reset();
      return new TextRows(new StrictReader(in, charset), file.options());
    } catch (BadFile | IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }
}
