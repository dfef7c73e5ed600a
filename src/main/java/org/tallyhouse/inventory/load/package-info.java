/** A load and what is stored for it: its terms, its staged messages and its differences. */
package org.tallyhouse.inventory.load;
