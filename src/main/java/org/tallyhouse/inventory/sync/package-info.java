/**
 * syncLoadedInventory: compares a whole load with the stock, asks the guard, and applies the
 * differences in small steps.
 */
package org.tallyhouse.inventory.sync;
