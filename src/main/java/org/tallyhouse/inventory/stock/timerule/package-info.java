/** The counts and adjustments that the time rule puts in order, and their tables. */
package org.tallyhouse.inventory.stock.timerule;
