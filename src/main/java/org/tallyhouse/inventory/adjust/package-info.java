/** adjustInventory: changes and counts of single supplies, booked under the time rule. */
package org.tallyhouse.inventory.adjust;
