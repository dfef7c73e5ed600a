package org.tallyhouse.inventory.intake.format;

import java.io.IOException;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.stock.attributes.Attributes;

/**
 * A kind of stock file. A format only reads: it yields the file's header and blocks of typed items.
 * Numbering, sending, staging, parking and the time rule are the same for all formats.
 *
 * <p>To add a format, write one {@code @Service} class that implements this. {@link BlockBuilder}
 * checks the values that it finds. A format whose supplies are rows extends TableFormat instead,
 * and only has to find those rows.
 */
public interface StockFormat {
  /** Whether a file is of this format, by its name and perhaps its first bytes. */
  boolean claims(FileContent file);

  /** Whether a file in the drop folder is all there, since its writer may only have paused. */
  FileEnd end(FileContent file) throws IOException;

  /** Adds what a file says of its whole load, such as its ShipNode, without reading its items. */
  void readHeader(FileContent file, Attributes header) throws BadFile, IOException;

  /**
   * Gives all items of a file to a translator, in blocks of up to {@link Translator#MAX_ITEMS}.
   *
   * <p>A file is read again after a crash or an upgrade, and the blocks whose numbers are staged
   * already are passed over. So the same file must always be cut into the same blocks.
   */
  void readItems(FileContent file, Translator translator) throws BadFile, IOException;
}
