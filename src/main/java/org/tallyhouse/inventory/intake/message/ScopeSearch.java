package org.tallyhouse.inventory.intake.message;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.xml.XmlBody;

/** Tells which part of a ship node a parked message may be about. */
public final class ScopeSearch {
  private ScopeSearch() {}

  /**
   * The organizations and supply types that a message names, with the default type. What cannot be
   * found in it stands for all.
   */
  public static Scope of(XmlBody body) {
    String text = body.text();
    if (!AttributeSearch.hasElement(text, "Item")) {
      return Scope.ALL;
    }
    Set<String> organizations =
        AttributeSearch.values(text, SupplyField.ORGANIZATION.xmlName())
            .collect(Collectors.toSet());
    Set<String> supplyTypes =
        Stream.concat(
                Stream.of("ONHAND"),
                AttributeSearch.values(text, SupplyField.SUPPLY_TYPE.xmlName()))
            .map(type -> type.toUpperCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return new Scope(organizations, supplyTypes);
  }
}
