/** A load, its life cycle, and the messages that are staged for it. */
package org.tallyhouse.inventory.load;
