package org.tallyhouse.inventory.stock.supply;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.List;
import java.util.function.Function;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.rest.Listing;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.Names;

/**
 * The attributes that identify a supply within its ship node. Their order is part of the stored
 * form, so a new one goes last.
 */
@Exported
public enum SupplyField {
  ITEM_ID("ItemID", Kind.IDENTIFIER, 200),
  ORGANIZATION("InventoryOrganizationCode", Kind.IDENTIFIER, 100),
  SUPPLY_TYPE("SupplyType", Kind.CODE, 40),
  UNIT_OF_MEASURE("UnitOfMeasure", Kind.CODE, 40),
  PRODUCT_CLASS("ProductClass", Kind.CODE, 40),
  LOT_NUMBER("LotNumber", Kind.IDENTIFIER, 100),
  ETA("ETA", Kind.DATE, 10),
  SUPPLY_REFERENCE("SupplyReference", Kind.IDENTIFIER, 100),
  SUPPLY_REFERENCE_TYPE("SupplyReferenceType", Kind.IDENTIFIER, 100),
  SUPPLY_LINE_REFERENCE("SupplyLineReference", Kind.IDENTIFIER, 100),
  SHIP_BY_DATE("ShipByDate", Kind.DATE, 10),
  SEGMENT("Segment", Kind.IDENTIFIER, 100),
  SEGMENT_TYPE("SegmentType", Kind.IDENTIFIER, 100),
  BATCH_NO("BatchNo", Kind.IDENTIFIER, 100),
  LOT_ATTRIBUTE_1("LotAttribute1", Kind.IDENTIFIER, 100),
  LOT_ATTRIBUTE_2("LotAttribute2", Kind.IDENTIFIER, 100),
  LOT_ATTRIBUTE_3("LotAttribute3", Kind.IDENTIFIER, 100),
  LOT_KEY_REFERENCE("LotKeyReference", Kind.IDENTIFIER, 100),
  MANUFACTURING_DATE("ManufacturingDate", Kind.DATE, 10),
  REVISION_NO("RevisionNo", Kind.IDENTIFIER, 100);

  /** How a field's text is read. */
  public enum Kind {
    IDENTIFIER,
    CODE,
    DATE
  }

  public static final List<SupplyField> ALL = List.of(values());
  public static final Names<SupplyField> NAMES =
      Names.of(ALL, SupplyField::xmlName).also("OrganizationCode", ORGANIZATION);

  /** Dates repeat throughout a file, and looking one up is far quicker than reading it. */
  private static final LoadingCache<String, String> DATES =
      Caffeine.newBuilder()
          .maximumSize(10_000)
          .executor(Runnable::run)
          .build(text -> Dates.date(text).toString());

  private final String xmlName;
  private final Kind kind;
  private final int maxLength;

  SupplyField(String xmlName, Kind kind, int maxLength) {
    this.xmlName = xmlName;
    this.kind = kind;
    this.maxLength = maxLength;
  }

  public String xmlName() {
    return xmlName;
  }

  public Kind kind() {
    return kind;
  }

  public int maxLength() {
    return maxLength;
  }

  /** This field's place among a key's values. */
  @SuppressWarnings("EnumOrdinal") // The order is the stored form.
  public int position() {
    return ordinal();
  }

  public boolean isRequired() {
    return this == ITEM_ID || this == ORGANIZATION;
  }

  /** What an absent or blank value stands for; empty for none. */
  public String defaultValue() {
    return this == SUPPLY_TYPE ? "ONHAND" : this == UNIT_OF_MEASURE ? "EACH" : "";
  }

  /** The stored form of a text, which is empty if the text is blank or means none. */
  public String parse(String padded) {
    String text = Text.trim(padded);
    if (text.isEmpty()) {
      return text;
    }
    return switch (kind) {
      case IDENTIFIER -> Text.identifier(text, maxLength);
      case CODE -> Text.code(text, maxLength);
      case DATE -> date(DATES.get(text));
    };
  }

  private String date(String date) {
    boolean none =
        (this == ETA && date.equals("1900-01-01"))
            || (this == SHIP_BY_DATE && date.equals("2500-01-01"));
    return none ? "" : date;
  }

  /** Adds a column for each field to a list. */
  public static <T> Listing<T> addColumns(Listing<T> listing, Function<T, SupplyKey> key) {
    for (SupplyField field : ALL) {
      listing.column(field.xmlName, row -> key.apply(row).get(field));
    }
    return listing;
  }
}
