package org.tallyhouse.inventory.intake.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlReader;

/** The XML stock file: an {@code <Inventory>} that holds {@code <Items>}. */
@Service
public class XmlFormat implements StockFormat {
  private static final int TAIL_BYTES = 256;
  private static final Pattern CLOSING_TAG =
      Pattern.compile("(?i)</([\\w.-]+:)?Inventory\\s*>\\s*\\z");

  private static final Pattern ROOT =
      Pattern.compile(
          "(?s)\\P{Graph}*+(?>(?:<\\?.*?\\?>|<!--.*?-->|<!D[^>]*>)\\s*)*+<(?:[\\w.-]+:)?(\\w+)[\\s/>]");

  /** An empty file counts too, since the parser has the better message for it. */
  private static final Pattern BEGINS_AS_XML = Pattern.compile("\\P{Graph}{0,999}+(?:<|\\z)");

  private static final Pattern DECLARES_ENCODING = Pattern.compile("<\\?xml[^>]*\\sencoding");

  /** It claims its files under any name, as long as they begin as one. */
  @Override
  public boolean claims(FileContent file) {
    return rootOf(file).equalsIgnoreCase("Inventory");
  }

  /** The name of the root element if the file begins as XML does, and else an empty text. */
  public static String rootOf(FileContent file) {
    Matcher root = ROOT.matcher(file.start());
    return root.lookingAt() ? root.group(1) : "";
  }

  /** Opens a file as XML. Its feed's encoding holds only if it declares none itself. */
  public static XmlReader reader(InputStream in, FileContent file) throws BadXml {
    boolean declares =
        file.options().layout().encoding() != null
            && DECLARES_ENCODING.matcher(file.start()).find();
    return new XmlReader(in, declares ? file.charset() : file.namedCharset(), "file");
  }

  /** The last bytes settle the usual case at once. Otherwise the whole file is parsed. */
  @Override
  public FileEnd end(FileContent file) throws IOException {
    String tail = tail(file.path());
    if (!file.isGzip() && CLOSING_TAG.matcher(tail).find()) {
      return FileEnd.WHOLE;
    }
    try (InputStream in = file.open()) {
      reader(in, file).finish();
      return FileEnd.WHOLE;
    } catch (BadXml e) {
      // Some copying tools give a file its full size first, and then overwrite the zeros.
      return e.endsShort() || tail.endsWith("\0\0\0\0") ? FileEnd.SHORT : FileEnd.BROKEN;
    }
  }

  /** The last bytes of a file, as Latin-1. */
  public static String tail(Path path) throws IOException {
    try (SeekableByteChannel file = Files.newByteChannel(path)) {
      file.position(Math.max(0, file.size() - TAIL_BYTES));
      return new String(Channels.newInputStream(file).readNBytes(TAIL_BYTES), ISO_8859_1);
    }
  }

  @Override
  public void readHeader(FileContent file, Attributes header) throws BadFile, IOException {
    try (InputStream in = file.open()) {
      XmlReader xml = atRoot(in, file);
      FileOptions options = file.options();
      if (options.attributes().isEmpty()) {
        header.add(xml);
        return;
      }
      Map<String, String> own = XmlFileReader.attributesOf(xml);
      String ofFile = own.get(Header.SHIP_NODE);
      if (ofFile != null) {
        options.requireSameShipNode(Text.trim(ofFile));
      }
      options.over(own).forEach(header::add);
    } catch (BadXml e) {
      String cause = e.problem().causeWithLine();
      if (BEGINS_AS_XML.matcher(file.start()).lookingAt()) {
        throw new BadFile(claims(file) ? cause : cause + " " + StockFormats.READ);
      }
      throw new BadFile(
          "The file is not XML, and its name does not end as that of a table. "
              + StockFormats.READ);
    }
  }

  @Override
  public void readItems(FileContent file, Translator translator) throws BadFile, IOException {
    try (InputStream in = file.open();
        XmlCopier copier = new XmlCopier(file)) {
      new XmlFileReader(atRoot(in, file), copier, translator).read(file.options());
    } catch (BadXml e) {
      throw new BadFile(e.problem());
    }
  }

  private static XmlReader atRoot(InputStream in, FileContent file) throws BadXml {
    XmlReader xml = reader(in, file);
    xml.nextChild();
    if (!xml.is("Inventory")) {
      throw xml.bad(
          "The root element at line %d is <%s>; a stock file's is <Inventory>."
              .formatted(xml.line(), xml.name()));
    }
    return xml;
  }
}
