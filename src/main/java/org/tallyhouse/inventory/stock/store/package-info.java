/** Reads and writes the stored supplies. */
package org.tallyhouse.inventory.stock.store;
