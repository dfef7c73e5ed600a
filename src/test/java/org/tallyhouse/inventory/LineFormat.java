package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileEnd;
import org.tallyhouse.inventory.intake.format.StockFormat;
import org.tallyhouse.inventory.intake.format.Translator;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.MessageWriter;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.intake.message.SupplyValues;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * A second format, which shows that one class is all that a format takes. The first line is the
 * ship node, the second names the attributes, and each further one is a supply; ";" parts the
 * values.
 */
public final class LineFormat implements StockFormat {
  @Override
  public Set<String> extensions() {
    return Set.of(".lines");
  }

  @Override
  public FileEnd end(FileContent file) {
    return FileEnd.WHOLE;
  }

  @Override
  public void readHeader(FileContent file, Attributes header) throws IOException {
    header.add(Header.SHIP_NODE, lines(file).get(0)).add(Header.APPLY, "Y");
  }

  @Override
  public void readItems(FileContent file, Translator translator) throws BadFile, IOException {
    List<String> lines = lines(file);
    for (int from = 2; from < lines.size(); from += Translator.MAX_ITEMS) {
      BlockBuilder block = translator.newBlock();
      List<SupplyValues> rows = new ArrayList<>();
      for (int line = from; line < Math.min(lines.size(), from + Translator.MAX_ITEMS); line++) {
        SupplyValues row = row(lines.get(1).split(";", -1), lines.get(line).split(";", -1));
        rows.add(row);
        block.startItem(row.get(SupplyField.ITEM_ID));
        block.addSupply(block.parse(row, new SupplyValues(), line + 1), line + 1);
      }
      if (block.problems().isEmpty()) {
        translator.send(Header.of(lines.get(0)), block);
      } else {
        Map<String, String> root = translator.nextIdentity();
        root.put(Header.SHIP_NODE, lines.get(0));
        translator.sendAsWritten(xml(root, rows));
      }
    }
  }

  private static List<String> lines(FileContent file) throws IOException {
    try (InputStream in = file.open()) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  private static SupplyValues row(String[] names, String[] values) {
    SupplyValues row = new SupplyValues();
    for (int i = 0; i < names.length; i++) {
      row.put(names[i], values[i]);
    }
    return row;
  }

  private static XmlBody xml(Map<String, String> root, List<SupplyValues> rows) throws BadFile {
    try {
      MessageWriter writer = new MessageWriter(StockMessage.Type.ITEMS, root);
      for (SupplyValues row : rows) {
        writer.writeItem(row, List.of(row));
      }
      return writer.finish();
    } catch (XMLStreamException e) {
      throw new BadFile(Problem.of("A line holds what XML cannot: " + e.getMessage()));
    }
  }
}
