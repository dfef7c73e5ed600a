/** Reads the attributes of loads and adjustments, the same way whichever way they came. */
package org.tallyhouse.inventory.stock.attributes;
