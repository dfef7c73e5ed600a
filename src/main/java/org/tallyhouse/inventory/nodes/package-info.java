/** What operators do with ship nodes: change their settings, and retire them. */
package org.tallyhouse.inventory.nodes;
