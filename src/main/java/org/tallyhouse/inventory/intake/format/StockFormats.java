package org.tallyhouse.inventory.intake.format;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.List;
import org.tallyhouse.platform.Service;

/** Finds the format of a file. A file that no format claims is read as XML. */
@Service
public class StockFormats {
  /** The end of each message about a file that is none of the formats. */
  public static final String READ =
      "A stock file is XML (.xml), text with a heading row (.csv, .tsv or .txt) or an Excel workbook (.xlsx), and may be packed as .gz.";

  private final List<StockFormat> formats;

  @Inject
  StockFormats(Instance<StockFormat> all) {
    this(all.stream().toList());
  }

  public StockFormats(List<StockFormat> formats) {
    this.formats = formats;
  }

  public StockFormat of(FileContent file) {
    return formats.stream()
        .filter(format -> format.claims(file))
        .findFirst()
        .orElseGet(XmlFormat::new);
  }
}
