package org.tallyhouse.inventory.stock.store;

import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Supply;

/**
 * A change of one supply, for the {@link StockWriter}.
 *
 * @param before null if the supply is new
 * @param after null if the supply is removed
 */
public record SupplyChange(@Nullable Supply before, @Nullable Supply after) {}
