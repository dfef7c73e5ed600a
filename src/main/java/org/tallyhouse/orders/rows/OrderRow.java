package org.tallyhouse.orders.rows;

import java.util.Map;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Exported;

/**
 * An order, a line or a payment as flat fields.
 *
 * @param key the line's or payment's number; "" for an order
 * @param fields by the names in {@link OrderEntity}. In an import, a field that is left out keeps
 *     its value and "" clears it
 */
@Exported
public record OrderRow(OrderKey order, String key, Map<String, String> fields) {}
