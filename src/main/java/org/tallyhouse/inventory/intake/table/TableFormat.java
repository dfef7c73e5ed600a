package org.tallyhouse.inventory.intake.table;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileEnd;
import org.tallyhouse.inventory.intake.format.StockFormat;
import org.tallyhouse.inventory.intake.format.Translator;
import org.tallyhouse.inventory.intake.format.XmlFormat;
import org.tallyhouse.inventory.intake.message.SupplyValues;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * A kind of file whose supplies are rows. A subclass only finds the rows. Before such a file is
 * read, a {@link TableSurvey} finds its ship nodes, and gives it the options of its load.
 */
public abstract class TableFormat implements StockFormat {
  /** Opens a file at its first row of items. Its columns have not been checked. */
  public abstract RowSource open(FileContent file) throws BadFile, IOException;

  @Override
  public void readHeader(FileContent file, Attributes header) {
    file.options()
        .attributes()
        .forEach((name, value) -> {
          if (!SupplyValues.NAMES.contains(name)) {
            header.add(name, value);
          }
        });
  }

  @Override
  public void readItems(FileContent file, Translator translator) throws BadFile, IOException {
    try (RowSource source = open(file)) {
      new TableTranslation(source, file.options(), translator)
          .read(new ItemRows(source, file.options()));
    }
    requireUnchanged(file);
  }

  /** A writer that had only paused goes on writing to a file that has been moved. */
  static void requireUnchanged(FileContent file) throws BadFile, IOException {
    Long size = file.options().size();
    if (size != null && size != Files.size(file.path())) {
      throw new BadFile("The file was still being written after it had rested and was taken.");
    }
  }

  /**
   * Whether a file's name has one of some endings, and it does not begin as XML of a known kind.
   */
  protected static boolean isNamed(FileContent file, String... extensions) {
    return !file.options().part()
        && Stream.of(extensions).anyMatch(file::hasExtension)
        && XmlFormat.rootOf(file).isEmpty();
  }

  /** Whether a gzip file is all there, which its last bytes show. */
  protected static FileEnd endOfGzip(FileContent file) throws IOException {
    try (InputStream in = file.open()) {
      IOUtils.consume(in);
      return FileEnd.WHOLE;
    } catch (EOFException _) {
      return FileEnd.SHORT;
    } catch (ZipException | XmlReader.TooLarge _) {
      return FileEnd.BROKEN;
    }
  }
}
