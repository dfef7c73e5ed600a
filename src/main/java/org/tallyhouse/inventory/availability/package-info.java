/** What can be sold: the stock on hand of the sellable classes, less the safety stock. */
package org.tallyhouse.inventory.availability;
