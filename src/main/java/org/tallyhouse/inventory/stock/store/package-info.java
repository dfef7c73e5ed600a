/** The stored supplies. Every change of them goes through {@code StockWriter}. */
package org.tallyhouse.inventory.stock.store;
