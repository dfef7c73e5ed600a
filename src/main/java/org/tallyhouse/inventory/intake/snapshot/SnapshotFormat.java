package org.tallyhouse.inventory.intake.snapshot;

import java.io.IOException;
import java.io.InputStream;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileEnd;
import org.tallyhouse.inventory.intake.format.XmlFormat;
import org.tallyhouse.inventory.intake.table.RowSource;
import org.tallyhouse.inventory.intake.table.TableFormat;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.xml.BadXml;

/**
 * Sterling's {@code <InventorySnapShot>}. It may hold several ship nodes, so it is read as a table.
 */
@Service
public class SnapshotFormat extends TableFormat {
  @Override
  public boolean claims(FileContent file) {
    return !file.options().part() && XmlFormat.rootOf(file).equalsIgnoreCase("InventorySnapShot");
  }

  @Override
  public FileEnd end(FileContent file) throws IOException {
    return new XmlFormat().end(file);
  }

  @Override
  public RowSource open(FileContent file) throws BadFile, IOException {
    InputStream in = file.open();
    try {
      return new SnapshotRows(XmlFormat.reader(in, file), in, file.options());
    } catch (BadXml e) {
      in.close();
      throw new BadFile(e.problem());
    }
  }
}
