package org.tallyhouse.orders.rows;

import java.util.Map;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Exported;

/**
 * A change to an order, a line or a payment, as flat fields.
 *
 * @param key the number of the line or payment, or "" for an order
 * @param fields the values by their names in {@link OrderEntity}. A field that is left out keeps
 *     its stored value, and "" clears it
 */
@Exported
public record OrderRow(OrderKey order, String key, Map<String, String> fields) {}
