package org.tallyhouse.inventory.intake.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlReader;

/** The XML stock file: an {@code <Inventory>} that holds {@code <Items>}. */
@Service
public class XmlFormat implements StockFormat {
  private static final int TAIL_BYTES = 256;
  private static final Pattern CLOSING_TAG =
      Pattern.compile("(?i)</([\\w.-]+:)?Inventory\\s*>\\s*\\z");

  @Override
  public Set<String> extensions() {
    return Set.of(".xml");
  }

  /** The last bytes settle the usual case at once. Otherwise the whole file is parsed. */
  @Override
  public FileEnd end(FileContent file) throws IOException {
    String tail = tail(file.path());
    if (!file.isGzip() && CLOSING_TAG.matcher(tail).find()) {
      return FileEnd.WHOLE;
    }
    try (InputStream in = file.open()) {
      new XmlReader(in, file.charset(), "file").finish();
      return FileEnd.WHOLE;
    } catch (BadXml e) {
      // Some copying tools give a file its full size first, and then overwrite the zeros.
      return e.endsShort() || tail.endsWith("\0\0\0\0") ? FileEnd.SHORT : FileEnd.BROKEN;
    }
  }

  private static String tail(Path path) throws IOException {
    try (SeekableByteChannel file = Files.newByteChannel(path)) {
      file.position(Math.max(0, file.size() - TAIL_BYTES));
      return new String(Channels.newInputStream(file).readNBytes(TAIL_BYTES), ISO_8859_1);
    }
  }

  @Override
  public void readHeader(FileContent file, Attributes header) throws BadFile, IOException {
    try (InputStream in = file.open()) {
      header.add(atRoot(in, file));
    } catch (BadXml e) {
      throw new BadFile(e.problem());
    }
  }

  @Override
  public void readItems(FileContent file, Translator translator) throws BadFile, IOException {
    try (InputStream in = file.open();
        XmlCopier copier = new XmlCopier(file)) {
      new XmlFileReader(atRoot(in, file), copier, translator).read();
    } catch (BadXml e) {
      throw new BadFile(e.problem());
    }
  }

  private static XmlReader atRoot(InputStream in, FileContent file) throws BadXml {
    XmlReader xml = new XmlReader(in, file.charset(), "file");
    xml.nextChild();
    if (!xml.is("Inventory")) {
      throw xml.bad(
          "The root element at line %d is <%s>; a stock file's is <Inventory>."
              .formatted(xml.line(), xml.name()));
    }
    return xml;
  }
}
