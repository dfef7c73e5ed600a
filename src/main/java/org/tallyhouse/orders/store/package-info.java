/**
 * How orders are stored and found. Each has a header row, and a row of XML for its root and for
 * each line, payment and audit.
 */
package org.tallyhouse.orders.store;
