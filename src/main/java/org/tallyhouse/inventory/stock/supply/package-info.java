/** What a supply is: its identifying attributes, its key and its quantity. */
package org.tallyhouse.inventory.stock.supply;
