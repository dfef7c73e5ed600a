package org.tallyhouse.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the demo's shop sells: outdoor gear, in a few sizes. */
final class Assortment {
  record Article(String number, String name, int cents) {}

  private static final List<String> COLOURS = List.of("Black", "Moss", "Navy", "Rust");
  private static final List<String> SIZES = List.of("S", "M", "L", "XL");
  private static final List<Article> MODELS =
      List.of(
          new Article("JKT-RAIN", "Rain jacket", 12900),
          new Article("JKT-DOWN", "Down jacket", 21900),
          new Article("FLC-ZIP", "Fleece with zip", 6900),
          new Article("TRS-HIKE", "Hiking trousers", 8900),
          new Article("SHT-MERINO", "Merino shirt", 5900),
          new Article("SOCK-WOOL", "Wool socks", 1450),
          new Article("GLV-WINTER", "Winter gloves", 3900),
          new Article("HAT-KNIT", "Knitted hat", 2400),
          new Article("PACK-DAY", "Day pack", 7900),
          new Article("VST-TRAIL", "Trail vest", 9900));

  static final List<Article> ALL = variants();

  private Assortment() {}

  private static List<Article> variants() {
    List<Article> all = new ArrayList<>();
    for (Article model : MODELS) {
      for (String colour : COLOURS) {
        for (String size : SIZES) {
          all.add(
              new Article(
                  String.join("-", model.number(), colour.toUpperCase(Locale.ROOT), size),
                  model.name() + ", " + colour.toLowerCase(Locale.ROOT) + ", " + size,
                  model.cents()));
        }
      }
    }
    return List.copyOf(all);
  }
}
