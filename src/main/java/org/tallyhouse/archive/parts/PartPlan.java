package org.tallyhouse.archive.parts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.Text;

/** The parts into which this server cuts orders, and the limits of their batches. */
@Service
public final class PartPlan {
  /** The part with everything that no other part holds. It has one record and is sent last. */
  public static final String ORDER = "order";

  /** The part with what the user exits supplied, for an order that has any. */
  public static final String EXTERNAL_DATA = "externalData";

  private static final String ADDITIONAL = "osi.archive.order.additional.parts";
  private static final Pattern CHILD_OF_A_LINE =
      Pattern.compile("YFS_(ORDER_LINE_.+|LINE_.+|ORDER_KIT_LINE.*|ORDER_RELEASE_STATUS)");

  private final Map<ChildTable, String> tables = new LinkedHashMap<>();
  private final Map<String, Long> batchSizes = new HashMap<>();
  private final long maxBatchBytes;

  @Inject
  public PartPlan(Settings settings) {
    tables.put(ChildTable.YFS_ORDER_LINE, "orderLine");
    tables.put(ChildTable.YFS_ORDER_AUDIT, "orderAudit");
    for (String listed : list(settings.text(ADDITIONAL).orElse(""))) {
      ChildTable table = table(listed.toUpperCase(Locale.ROOT));
      tables.put(table, name(settings, table));
    }
    for (String part : names()) {
      batchSizes.put(part, size(settings, "osi.archive.order." + part + ".batch.size"));
    }
    maxBatchBytes = size(settings, "osi.archive.max.batch.data.size") * 1024;
  }

  /** Splits a list that is separated by commas or semicolons, and trims its entries. */
  public static List<String> list(String text) {
    return Arrays.stream(text.split("[,;]"))
        .map(Text::trim)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  /** The tables that are parts of their own, with the parts' names, in the order of sending. */
  public Map<ChildTable, String> tables() {
    return Collections.unmodifiableMap(tables);
  }

  public List<String> names() {
    return Stream.concat(tables.values().stream(), Stream.of(EXTERNAL_DATA, ORDER)).toList();
  }

  /** Cuts a part's records into batches. */
  List<RecordBatch> batches(String part, List<String> records) {
    long maxRecords = requireNonNull(batchSizes.get(part));
    List<RecordBatch> batches = new ArrayList<>();
    ByteArrayOutputStream open = new ByteArrayOutputStream(1024);
    int closed = 0;
    for (int i = 0; i < records.size(); i++) {
      byte[] record = records.get(i).getBytes(UTF_8);
      if (i > closed
          && (i - closed == maxRecords || open.size() + record.length + 1L > maxBatchBytes)) {
        batches.add(RecordBatch.of(part, closed + 1, i, open.toByteArray()));
        open.reset();
        closed = i;
      }
      open.writeBytes(record);
      open.write('\n');
    }
    if (closed < records.size()) {
      batches.add(RecordBatch.of(part, closed + 1, records.size(), open.toByteArray()));
    }
    return batches;
  }

  private static long size(Settings settings, String name) {
    return settings.number(name, Integer.MAX_VALUE, 1, Integer.MAX_VALUE);
  }

  private ChildTable table(String name) {
    ChildTable table =
        Arrays.stream(ChildTable.values())
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseThrow(() -> new BadSetting(ADDITIONAL, name + " " + whyNoPart(name)));
    if (tables.containsKey(table)) {
      throw new BadSetting(
          ADDITIONAL, name + " is repeated: it is already the part " + tables.get(table) + ".");
    }
    return table;
  }

  private static String whyNoPart(String table) {
    if (table.equals("YFS_PERSON_INFO")) {
      return "cannot be a part: an address travels with the order or line that it belongs to.";
    }
    if (CHILD_OF_A_LINE.matcher(table).matches()) {
      return "is a child of an order line, and travels with its line.";
    }
    if (table.startsWith("EXTN")) {
      return "is a hang-off table, and travels with its parent.";
    }
    List<ChildTable> others =
        List.copyOf(
            EnumSet.complementOf(
                EnumSet.of(ChildTable.YFS_ORDER_LINE, ChildTable.YFS_ORDER_AUDIT)));
    return "is an unknown table. Hang-offs travel with their parent; a part is one of "
        + others
        + ".";
  }

  private String name(Settings settings, ChildTable table) {
    String setting = "osi.archive.order.part." + table + ".name";
    String name =
        settings
            .text(setting)
            .map(Text::trim)
            .orElseThrow(() ->
                new BadSetting(setting, "it is missing, and " + table + " needs a part name."));
    if (!name.matches("[A-Za-z0-9_-]{1,40}")) {
      throw new BadSetting(setting, "a part's name is up to 40 of A-Z, a-z, 0-9, _ and -.");
    }
    // Names that differ only in case would share the environment variable of their batch size.
    if (names().stream().anyMatch(name::equalsIgnoreCase)) {
      throw new BadSetting(setting, "the name " + name + " is repeated: another part has it.");
    }
    return name;
  }
}
