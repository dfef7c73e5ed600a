package org.tallyhouse.inventory.intake.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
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

  @Override
  public boolean claims(FileContent file) {
    return file.options().part() || isNamed(file, ".csv", ".tsv", ".txt");
  }

  @Override
  public FileEnd end(FileContent file) throws IOException {
    if (file.isGzip()) {
      return endOfGzip(file);
    }
    // Some copying tools give a file its full size first, and then overwrite the zeros.
    String tail = XmlFormat.tail(file.path());
    return tail.isEmpty() || tail.endsWith("\0\0\0\0") ? FileEnd.SHORT : FileEnd.UNMARKED;
  }

  @Override
  public RowSource open(FileContent file) throws BadFile, IOException {
    if (file.start().startsWith("PK\3\4") || file.start().startsWith(OLD_WORKBOOK)) {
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
