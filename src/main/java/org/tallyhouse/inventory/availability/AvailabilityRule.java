package org.tallyhouse.inventory.availability;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.util.Set;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;

/** Says which supplies can be sold, and which are on their way. */
@Service
public class AvailabilityRule {
  /** Stands for supplies with no ProductClass in the setting. */
  private static final String NO_CLASS = "NONE";

  private static final String INCOMING_TYPES =
      "INTRANSIT,IN_TRANSIT,ONORDER,ON_ORDER,ORDERED,PO,PO_PLACED,PO_BACKORDER,PO_SCHEDULED,PO_RELEASED";

  private final Set<String> sellableClasses;
  private final Set<String> incomingTypes;

  @Inject
  public AvailabilityRule(Settings settings) {
    this.sellableClasses =
        codes(
            settings,
            "tallyhouse.inventory.sellable.classes",
            "GOOD," + NO_CLASS,
            SupplyField.PRODUCT_CLASS);
    this.incomingTypes =
        codes(
            settings,
            "tallyhouse.inventory.incoming.types",
            INCOMING_TYPES,
            SupplyField.SUPPLY_TYPE);
  }

  private static Set<String> codes(
      Settings settings, String name, String defaultList, SupplyField field) {
    return Set.of(
        settings.value(name, defaultList, text -> Scope.parseList(field, text)).split(","));
  }

  /** Whether a supply is on hand and of a class that is sold. */
  public boolean isSellable(SupplyKey key) {
    return key.supplyType().equals(SupplyField.SUPPLY_TYPE.defaultValue())
        && isOfSellableClass(key);
  }

  boolean isIncoming(SupplyKey key) {
    return incomingTypes.contains(key.supplyType()) && isOfSellableClass(key);
  }

  private boolean isOfSellableClass(SupplyKey key) {
    return sellableClasses.contains(
        requireNonNullElse(key.get(SupplyField.PRODUCT_CLASS), NO_CLASS));
  }
}
