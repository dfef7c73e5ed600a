package org.tallyhouse.inventory.stock.store;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.paging.Paging;

/** Adds up the stock of one item over all of its lots. */
@Service
@Exported
public class ItemTotals {
  /** What supplies must have in common to be added up. A null node stands for all nodes. */
  public record Kind(
      @Nullable String shipNode, String organization, String supplyType, String unitOfMeasure) {}

  public record Total(Kind kind, BigDecimal quantity) {}

  /** The totals over all nodes, and at each. */
  public record Totals(List<Total> overall, List<Total> byNode) {}

  private final Supplies supplies;

  @Inject
  public ItemTotals(Supplies supplies) {
    this.supplies = supplies;
  }

  public Totals of(Caller caller, String itemId) {
    Map<Kind, BigDecimal> overall = new HashMap<>();
    Map<Kind, BigDecimal> byNode = new HashMap<>();
    Paging.forEach(
        paging -> supplies.list(caller, Supplies.Filter.of(null, itemId), paging),
        row -> {
          BigDecimal quantity = Quantities.decimal(row.supply().quantity());
          overall.merge(kind(null, row.supply().key()), quantity, BigDecimal::add);
          byNode.merge(kind(row.shipNode(), row.supply().key()), quantity, BigDecimal::add);
        });
    return new Totals(sorted(overall), sorted(byNode));
  }

  private static Kind kind(@Nullable String shipNode, SupplyKey key) {
    return new Kind(
        shipNode,
        key.organization(),
        key.supplyType(),
        requireNonNull(key.get(SupplyField.UNIT_OF_MEASURE)));
  }

  private static List<Total> sorted(Map<Kind, BigDecimal> sums) {
    return sums.entrySet().stream()
        .map(sum -> new Total(sum.getKey(), sum.getValue()))
        .sorted(Comparator.comparing(total -> total.kind().toString()))
        .toList();
  }
}
