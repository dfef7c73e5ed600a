package org.tallyhouse.api;

import org.w3c.dom.Element;

/**
 * One element that an input exit returned, and the order or order line that it belongs to.
 *
 * @param primeLineNo the line's attribute of that name; "" for the order's own data
 * @param subLineNo likewise
 */
public record ExternalOrderData(
    String enterpriseCode, String orderNo, String primeLineNo, String subLineNo, Element element) {}
