/** Ship nodes, their settings, and the lock on each node's stock. */
package org.tallyhouse.inventory.stock.node;
