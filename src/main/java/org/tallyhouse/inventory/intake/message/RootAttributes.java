package org.tallyhouse.inventory.intake.message;

import java.util.List;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.Notation;

/** The attributes that a file or message can give for all of its supplies at once. */
public final class RootAttributes {
  public static final String DECIMAL_MARK = "DecimalMark";
  public static final String DATE_ORDER = "DateOrder";

  /** Those whose values are dates. */
  static final List<String> DATES =
      List.of(
          Header.SNAPSHOT_TIME,
          Header.PUBLISHED_TIME,
          SupplyField.ETA.xmlName(),
          SupplyField.SHIP_BY_DATE.xmlName());

  private RootAttributes() {}

  /**
   * Reads how a root's sender writes numbers and dates, and rewrites the root's own dates by that.
   * So call it before anything else reads the root.
   */
  public static Notation readNotation(Attributes root) {
    Notation notation =
        new Notation(
            root.get(DECIMAL_MARK, Notation::parseDecimalMark),
            root.get(DATE_ORDER, Notation::parseDateOrder));
    if (notation.dateOrder() != null) {
      DATES.forEach(name -> root.rewrite(name, notation::date));
    }
    return notation;
  }
}
