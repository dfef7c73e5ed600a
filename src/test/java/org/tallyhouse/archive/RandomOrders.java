package org.tallyhouse.archive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.platform.xml.XmlReader;

/** Seeded orders with any characters, and with the tags of parts in places where they are none. */
final class RandomOrders {
  private static final int[][] RANGES = {
    {0x9, 0xA},
    {0xD, 0xD},
    {0x20, 0x7E},
    {0x22, 0x3E},
    {0x7F, 0x2FF},
    {0x2028, 0x2029},
    {0x300, 0xD7FF},
    {0xE000, 0xFFFD},
    {0x10000, 0x10FFFF}
  };

  private final Random random;

  RandomOrders(Random random) {
    this.random = random;
  }

  /** The content of an order's root. */
  String content(int lineCount) {
    List<String> children = new ArrayList<>();
    for (ChildTable table : ChildTable.values()) {
      boolean lines = table == ChildTable.YFS_ORDER_LINE;
      if (lines ? lineCount > 0 : random.nextInt(3) > 0 || table == ChildTable.YFS_ORDER_AUDIT) {
        children.add(list(table, lines ? lineCount : random.nextInt(6), lineCount > 1000 ? 0 : 2));
      }
      if (table != ChildTable.YFS_ORDER_AUDIT && lineCount < 1000 && random.nextInt(12) == 0) {
        children.add(list(table, random.nextInt(3), 1));
      }
    }
    children.add(element("PersonInfoShipTo", 0));
    children.add(element("Extn", 4));
    if (random.nextInt(5) == 0) {
      children.add("<Longest Value='" + "&#x20AC;".repeat(XmlReader.MAX_ATTRIBUTE_LENGTH) + "'/>");
    }
    Collections.shuffle(children, random);
    return String.join("\n", children);
  }

  private String list(ChildTable table, int count, int depth) {
    StringBuilder xml = new StringBuilder("<" + table.listTag() + " Size='" + count + "'>");
    for (int i = 0; i < count; i++) {
      xml.append(random.nextInt(30) == 0 ? element("Stranger", 0) : "")
          .append(element(table.recordTag(), depth));
    }
    return xml + "</" + table.listTag() + ">";
  }

  private String element(String name, int depth) {
    StringBuilder xml = new StringBuilder("<" + name);
    for (int i = random.nextInt(4); i > 0; i--) {
      xml.append(" Größe")
          .append(i)
          .append("='")
          .append(text(random.nextInt(20) == 0 ? 900 : 20))
          .append("'");
    }
    xml.append(">");
    for (int i = depth == 0 ? 0 : random.nextInt(3); i > 0; i--) {
      ChildTable table = List.of(ChildTable.values()).get(random.nextInt(4));
      xml.append(
          switch (random.nextInt(3)) {
            case 0 -> list(table, random.nextInt(3), depth - 1);
            case 1 -> element("Order", depth - 1);
            default -> "<Text>t" + text(30) + "</Text>";
          });
    }
    return xml + "</" + name + ">";
  }

  private String text(int maxLength) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(maxLength); i > 0; i--) {
      int[] range = RANGES[random.nextInt(RANGES.length)];
      text.append("&#").append(random.nextInt(range[0], range[1] + 1)).append(';');
    }
    return text.toString();
  }
}
