package org.tallyhouse.inventory.intake.format;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.List;
import org.tallyhouse.platform.Service;

/** Finds the format of a file by its name. A file that no format claims is read as XML. */
@Service
public class StockFormats {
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
        .filter(format -> format.extensions().stream().anyMatch(file::hasExtension))
        .findFirst()
        .orElseGet(XmlFormat::new);
  }
}
