package org.tallyhouse.inventory.intake.workbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamConstants;
import org.apache.commons.io.input.BoundedInputStream;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Sheet;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.table.Columns;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * A first pass over a workbook's parts, under the limits of all XML. The library that reads the
 * rows has no limits of its own, and keeps the workbook's texts in the heap, so this learns how
 * much that will be. It also finds the merged cells, which the library does not show.
 */
final class WorkbookCheck {
  /** The elements of which the library, or this class, keeps each one. */
  private static final Set<String> KEPT =
      Set.of("si", "Relationship", "Override", "numFmt", "xf", "sheet", "mergeCell", "f");

  private static final int HEAP_PER_KEPT = 56;
  private static final int MAX_ROW_BYTES = 2 << 20;

  /** The library looks through all array formulas for each cell. */
  private static final long MAX_FORMULA_LOOKS = 2_000_000_000;

  private final long maxHeap;
  private long unpackedRoom;
  private long heap;
  private long cells;
  private long arrayFormulas;

  /** The file name of each sheet's part, by the id under which the workbook knows it. */
  private final Map<String, String> sheetParts = new HashMap<>();

  private final Map<String, List<CellRangeAddress>> merged = new HashMap<>();
  private final Set<String> xmlParts = new HashSet<>();
  private boolean hasStyles;
  private boolean isUncalculated;

  WorkbookCheck(Path workbook, long maxHeap) throws BadFile, IOException {
    this.maxHeap = maxHeap;
    this.unpackedRoom = FileContent.unpackedLimit(Files.size(workbook));
    Map<String, String> unreadable = new HashMap<>();
    try (ZipFile zip = new ZipFile(workbook.toFile(), ISO_8859_1)) {
      if (zip.getEntry("[Content_Types].xml") == null) {
        throw new ZipException("it has no workbook in it");
      }
      for (ZipEntry entry : zip.stream().toList()) {
        String part = fileName(entry.getName());
        try (BoundedInputStream in =
            BoundedInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setMaxCount(unpackedRoom)
                .get()) {
          try {
            scan(part, new XmlReader(in, null, "workbook's part " + Text.plain(part, 60)));
          } catch (BadXml e) {
            // Pictures and the like are no XML, and the library never opens them.
            unreadable.put(part, e.problem().cause());
          }
          unpackedRoom -= in.getCount();
        }
        if (unpackedRoom <= 0) {
          throw tooLarge("It unpacks to over 8 GB, or to over 500 times its size");
        }
      }
    }
    for (Map.Entry<String, String> part : unreadable.entrySet()) {
      if (xmlParts.contains(part.getKey())
          || part.getKey().matches("(?s).*\\.rels|\\[content_types].xml|workbook.xml")) {
        throw new BadFile(part.getValue());
      }
    }
    if (cells * arrayFormulas > MAX_FORMULA_LOOKS) {
      throw tooLarge("It has " + arrayFormulas + " array formulas");
    }
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
  }

  private void scan(String part, XmlReader xml) throws BadXml, BadFile {
    long rowStart = -1;
    while (xml.stream().getEventType() != XMLStreamConstants.END_DOCUMENT) {
      if (xml.nextChild()) {
        rowStart = rowStart < 0 && xml.name().equals("row") ? xml.contentSize() : rowStart;
        note(part, xml);
      } else if (xml.stream().isEndElement() && xml.name().equals("row")) {
        rowStart = -1;
      }
      if (rowStart >= 0 && xml.contentSize() - rowStart > MAX_ROW_BYTES) {
        throw tooLarge("One of its rows has over 2 MB");
      }
    }
  }

  private void note(String part, XmlReader xml) throws BadXml, BadFile {
    String name = xml.name();
    if (name.equals("c")) {
      cells++;
      if (attribute(xml, "t").equals("d")) {
        throw new BadFile(
            "The workbook holds its dates as Strict Open XML does, which is not read. Save it as an ordinary Excel Workbook, or as CSV.");
      }
      String address = attribute(xml, "r");
      if (address.length() > 3 && address.chars().limit(4).noneMatch(Character::isDigit)) {
        throw tooLarge("It has over " + Columns.MAX + " columns");
      }
    } else if (name.equals("calcPr")) {
      isUncalculated |= List.of("1", "true").contains(attribute(xml, "fullCalcOnLoad"));
    } else if (KEPT.contains(name) && (!name.equals("f") || !attribute(xml, "ref").isEmpty())) {
      long before = xml.contentSize();
      noteKept(part, xml);
      xml.skipToEnd(xml.depth());
      heap += HEAP_PER_KEPT + 2 * (xml.contentSize() - before);
      if (heap > maxHeap) {
        throw tooLarge("Its texts need over " + maxHeap / MemoryBudget.MEGABYTE + " MB of heap");
      }
    }
  }

  private void noteKept(String part, XmlReader xml) {
    switch (xml.name()) {
      case "f" -> arrayFormulas += attribute(xml, "t").equals("array") ? 1 : 0;
      case "Override" -> {
        String type = attribute(xml, "ContentType");
        hasStyles |= type.endsWith(".styles+xml");
        if (type.endsWith("+xml")) {
          xmlParts.add(fileName(attribute(xml, "PartName")));
        }
      }
      case "Relationship" -> {
        if (attribute(xml, "Type").endsWith("/worksheet")) {
          sheetParts.put(attribute(xml, "Id"), fileName(attribute(xml, "Target")));
          xmlParts.add(fileName(attribute(xml, "Target")));
        }
      }
      case "mergeCell" ->
          merged
              .computeIfAbsent(part, _ -> new ArrayList<>())
              .add(CellRangeAddress.valueOf(attribute(xml, "ref")));
      default -> {}
    }
  }

  private static String attribute(XmlReader xml, String name) {
    return requireNonNullElse(xml.stream().getAttributeValue(null, name), "");
  }

  private static BadFile tooLarge(String why) {
    return new BadFile("The workbook is too large to read. " + why + ". Save it as CSV.");
  }

  /** The heap that the library will need. */
  long heap() {
    return heap;
  }

  /** Whether a program has written it that leaves its formulas to whoever opens it. */
  boolean isUncalculated() {
    return isUncalculated;
  }

  boolean hasStyles() {
    return hasStyles;
  }

  /** Whether a sheet has cells, and is not a chart. */
  boolean isWorksheet(Sheet sheet) {
    return sheetParts.containsKey(sheet.getId());
  }

  List<CellRangeAddress> mergedCells(Sheet sheet) {
    return merged.getOrDefault(sheetParts.get(sheet.getId()), List.of());
  }
}
