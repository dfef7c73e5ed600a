package org.tallyhouse.inventory.intake.file;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.table.TableFormat;
import org.tallyhouse.inventory.intake.table.TableSplitter;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.Service;

/**
 * Turns a table of several ship nodes into one stock file for each, which then goes its own way. A
 * part's token follows from its table's, so after a crash the table is simply split again.
 */
@Service
public class TableParts {
  private static final int MAX_GROUP_ID = 100;

  private final StockFolders folders;
  private final StockFormats formats;
  private final FileRegistry registry;

  @Inject
  public TableParts(StockFolders folders, StockFormats formats, FileRegistry registry) {
    this.folders = folders;
    this.formats = formats;
    this.registry = registry;
  }

  /**
   * Puts the parts of a table into work/, and then the table into done/.
   *
   * @param mayBeBegun whether an earlier attempt may have made some of the loads
   * @return the parts that have no load yet
   */
  List<StockFile> split(StockFile table, List<String> shipNodes, boolean mayBeBegun)
      throws BadFile, IOException {
    Map<String, Path> drafts = new LinkedHashMap<>();
    shipNodes.forEach(node -> drafts.put(node, folders.newDraft()));
    List<StockFile> parts = new ArrayList<>();
    try {
      TableSplitter.split((TableFormat) formats.of(table.content()), table.content(), drafts);
      int number = 0;
      for (Map.Entry<String, Path> draft : drafts.entrySet()) {
        number++;
        StockFile part =
            folders.placeOfPart(table, number, optionsOf(table.options(), draft.getKey(), number));
        if (!mayBeBegun || registry.find(part.token()).isEmpty()) {
          DurableMoves.force(draft.getValue());
          parts.add(folders.admit(draft.getValue(), part));
        }
      }
    } finally {
      for (Path draft : drafts.values()) {
        Files.deleteIfExists(draft);
      }
    }
    folders.moveToDone(table);
    return parts;
  }

  /**
   * A group id that is given for the whole table gets the node's name added, or else the part's
   * number.
   */
  private static FileOptions optionsOf(FileOptions ofTable, String shipNode, int number) {
    FileOptions options = ofTable.at(shipNode).asPart();
    String groupId = ofTable.attribute(Header.GROUP_ID);
    if (groupId == null) {
      return options;
    }
    String own = groupId + "-" + shipNode;
    return options.withParameters(
        Map.of(Header.GROUP_ID, own.length() <= MAX_GROUP_ID ? own : groupId + "-" + number));
  }
}
