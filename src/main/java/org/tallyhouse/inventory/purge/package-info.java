/** The agents that keep inventory's tables and folders from growing for ever. */
package org.tallyhouse.inventory.purge;
