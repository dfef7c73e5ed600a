/** What a load changes of each supply, and how that is stored. */
package org.tallyhouse.inventory.load.difference;
