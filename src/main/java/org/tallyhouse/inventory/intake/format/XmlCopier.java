package org.tallyhouse.inventory.intake.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.MessageWriter;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * Copies a part of a file as it was written, for a message that has to be parked.
 *
 * <p>The file's reader keeps only typed values, so this opens the file a second time and follows
 * behind it. A file with no bad value is never opened here, and any other is parsed once more at
 * most, however many bad values it has.
 */
final class XmlCopier implements Closeable {
  private final FileContent file;
  private InputStream in = InputStream.nullInputStream();
  private @Nullable XmlReader follower;

  XmlCopier(FileContent file) {
    this.file = file;
  }

  /**
   * Makes an {@code <Items>} of sibling elements, which must lie after those of the call before.
   *
   * @param first the {@link XmlReader#elements number} of the first of them
   */
  XmlBody copy(Map<String, String> root, long first, int count) throws BadXml, IOException {
    if (follower == null) {
      in = file.open();
      follower = XmlFormat.reader(in, file);
    }
    XmlReader xml = follower;
    try {
      MessageWriter writer = new MessageWriter(StockMessage.Type.ITEMS, root);
      for (int copied = 0; copied < count; copied++) {
        do {
          xml.nextChild();
        } while (xml.elements() < first);
        writer.copyElement(xml);
      }
      XmlBody message = writer.finish();
      requireSize(xml, message.bytes().length);
      return message;
    } catch (XMLStreamException e) {
      throw xml.bad(
          "The file holds what XML 1.0 cannot, up to line %d: %s"
              .formatted(xml.line(), e.getMessage()));
    }
  }

  /** Fails the file for a message that is too large to be parked and mended. */
  static void requireSize(XmlReader xml, long size) throws BadXml {
    if (size > XmlBody.MAX_BYTES) {
      throw xml.bad("The element that reaches line " + xml.line() + " is larger than 16 MB.");
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
