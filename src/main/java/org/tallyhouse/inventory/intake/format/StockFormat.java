package org.tallyhouse.inventory.intake.format;

import java.io.IOException;
import java.util.Set;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.MessageWriter;
import org.tallyhouse.inventory.stock.attributes.Attributes;

/**
 * A kind of stock file. A format only reads: it yields the file's header and blocks of typed items.
 * Numbering, sending, staging, parking and the time rule are the same for all formats.
 *
 * <p>To add a format, write one {@code @Service} class that implements this. {@link BlockBuilder}
 * checks the values that it finds, and {@link MessageWriter} writes a block that has bad ones.
 */
public interface StockFormat {
  /** The endings of the names of its files, in lower case and with their dot. */
  Set<String> extensions();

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
