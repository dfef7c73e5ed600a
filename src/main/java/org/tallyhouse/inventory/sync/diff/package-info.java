/** Compares a load with the stock in bounded memory, and so makes its plan. */
package org.tallyhouse.inventory.sync.diff;
