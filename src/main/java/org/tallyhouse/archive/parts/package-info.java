/** How an order is cut into parts and batches, and how those are checked. */
package org.tallyhouse.archive.parts;
