package org.tallyhouse.inventory.intake.table;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestTables;

/**
 * One random count gives the same stock as XML, as text and as a workbook, however each is laid
 * out.
 */
@Tag("database")
class FormatsPropertyTest {
  private static final List<String> NAMES =
      List.of(
          "007",
          "A",
          "CAFÉ",
          "MUG, LARGE",
          "5\" nail",
          "a;b",
          "O'Neil",
          "4006381333931",
          "抹茶",
          "x|y",
          "1.5",
          "<&>");

  private record Counted(String item, String lot, LocalDate eta, BigDecimal quantity) {
    String label() {
      return (item.equals("A") ? "" : item + ":")
          + Stream.of(lot, eta == null ? "" : eta.toString())
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining("/"));
    }
  }

  static LongStream seeds() {
    return LongStream.rangeClosed(1, 12);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void allFormatsGiveWhatWasCounted(long seed) throws IOException {
    Random random = new Random(seed);
    List<Counted> count =
        Stream.generate(() -> counted(random))
            .limit(1 + random.nextInt(seed % 4 == 0 ? 2500 : 40))
            .toList();
    Map<String, BigDecimal> sums = new HashMap<>();
    count.forEach(row -> sums.merge(row.label(), row.quantity(), BigDecimal::add));
    List<String> expected =
        sums.entrySet().stream()
            .filter(sum -> sum.getValue().signum() != 0)
            .map(sum -> sum.getKey() + "=" + sum.getValue().stripTrailingZeros().toPlainString())
            .sorted()
            .toList();

    assertThat(stockAfter("count.xml", xml(count))).isEqualTo(expected);
    assertThat(stockAfter("count.csv", text(count, random))).isEqualTo(expected);
    assertThat(stockAfter("count.xlsx", workbook(count, random))).isEqualTo(expected);
  }

  private static List<String> stockAfter(String name, byte[] file) {
    TestTables tables = new TestTables(InventoryRig.shared());
    return tables.stockAfter(tables.upload(name, file));
  }

  private static <T> T any(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Counted counted(Random random) {
    return new Counted(
        random.nextBoolean() ? any(random, NAMES) : "%05d".formatted(random.nextInt(3000)),
        any(random, List.of("", "", "L1", "0012", "L,2")),
        random.nextInt(4) == 0 ? LocalDate.of(2027, 1, 1).plusDays(random.nextInt(400)) : null,
        BigDecimal.valueOf(random.nextInt(20_000) - 1000, any(random, List.of(0, 0, 1, 2, 3, 4))));
  }

  private static byte[] xml(List<Counted> count) {
    return count.stream()
        .map(row ->
            "<Item ItemID=\"%s\"><Supply LotNumber='%s' ETA='%s' Quantity='%s'/></Item>"
                .formatted(
                    row.item().replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;"),
                    row.lot(),
                    Objects.toString(row.eta(), ""),
                    row.quantity()))
        .collect(Collectors.joining("\n", "<Inventory>", "</Inventory>"))
        .getBytes(UTF_8);
  }

  private static List<String> headings(Random random) {
    return List.of(
        any(random, List.of("ItemID", "SKU", "item id")),
        any(random, List.of("LotNumber", "LOT_NUMBER")),
        "ETA",
        any(random, List.of("Quantity", "qty")),
        "Note");
  }

  private static List<Integer> order(Random random) {
    List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));
    Collections.shuffle(order, random);
    return order;
  }

  private static byte[] text(List<Counted> count, Random random) throws IOException {
    char separator = any(random, List.of(',', ';', '\t'));
    String lineBreak = any(random, List.of("\n", "\r\n"));
    List<Integer> order = order(random);
    StringBuilder text =
        new StringBuilder(
            any(
                random,
                List.of(
                    "",
                    "Stock take; week 2, north" + lineBreak + lineBreak,
                    "sep=" + separator + lineBreak)));
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setRecordSeparator(lineBreak).get();
    format.printRecord(text, order.stream().map(headings(random)::get).toArray());
    DateTimeFormatter dates =
        DateTimeFormatter.ofPattern(any(random, List.of("uuuu-MM-dd", "dd.MM.uuuu", "uuuuMMdd")));
    for (Counted row : count) {
      // Outside a file with commas, three places would leave a number in doubt.
      String quantity =
          separator == ','
              ? row.quantity().toString()
              : row.quantity().setScale(4).toString().replace('.', ',');
      List<String> cells =
          List.of(
              row.item(),
              row.lot(),
              row.eta() == null ? "" : dates.format(row.eta()),
              quantity,
              any(random, List.of("", "top\nshelf", "\"new\", 2")));
      format.printRecord(text, order.stream().map(cells::get).toArray());
      text.append(random.nextInt(20) == 0 ? lineBreak : "");
    }
    return random.nextBoolean()
        ? text.toString().getBytes(UTF_8)
        : ("\uFEFF" + text).getBytes(any(random, List.of(UTF_8, UTF_16LE)));
  }

  private static byte[] workbook(List<Counted> count, Random random) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(file, "Test", "1.0")) {
      workbook.newWorksheet("Notes").value(0, 0, "Counted on Monday");
      Worksheet sheet = workbook.newWorksheet("Count");
      List<Integer> column = order(random);
      int line = random.nextInt(3);
      List<String> headings = headings(random);
      for (int i = 0; i < headings.size(); i++) {
        sheet.value(line, column.get(i), headings.get(i));
      }
      for (Counted row : count) {
        line += random.nextInt(20) == 0 ? 2 : 1;
        identifier(sheet, line, column.get(0), row.item(), random);
        identifier(sheet, line, column.get(1), row.lot(), random);
        if (row.eta() != null) {
          sheet.value(line, column.get(2), row.eta());
          sheet.style(line, column.get(2)).format(any(random, List.of("d/m/yy", "mmm d"))).set();
        }
        sheet.value(line, column.get(3), row.quantity().doubleValue());
        sheet.style(line, column.get(3)).format("#,##0").set();
      }
      sheet.value(line + 1, column.get(0), "Total");
      sheet.value(
          line + 1,
          column.get(3),
          count.stream().map(Counted::quantity).reduce(BigDecimal.ZERO, BigDecimal::add));
    }
    return file.toByteArray();
  }

  /** Digits may be stored as a number, whose format shows their leading zeros. */
  private static void identifier(Worksheet sheet, int row, int column, String text, Random random) {
    if (text.matches("\\d+") && random.nextBoolean()) {
      sheet.value(row, column, Long.parseLong(text));
      sheet.style(row, column).format("0".repeat(text.length())).set();
    } else {
      sheet.value(row, column, text);
    }
  }
}
