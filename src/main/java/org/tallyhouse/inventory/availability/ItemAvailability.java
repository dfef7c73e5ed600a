package org.tallyhouse.inventory.availability;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.values.Numbers;

/**
 * What can be sold of an item in one organization and unit. Both of those are null for an item that
 * none of the ship nodes has.
 *
 * @param nodes the sellable nodes that have a supply of it, in the order of their names
 */
@Exported
public record ItemAvailability(
    String itemId,
    @Nullable String organization,
    @Nullable String unitOfMeasure,
    List<NodeAvailability> nodes) {

  public BigDecimal available() {
    return sum(NodeAvailability::available);
  }

  public BigDecimal incoming() {
    return sum(NodeAvailability::incoming);
  }

  private BigDecimal sum(Function<NodeAvailability, BigDecimal> figure) {
    return Numbers.tidy(nodes.stream().map(figure).reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  public @Nullable String eta() {
    return nodes.stream()
        .map(NodeAvailability::eta)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  public boolean infinite() {
    return nodes.stream().anyMatch(NodeAvailability::infinite);
  }
}
