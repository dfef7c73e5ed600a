/** The change feed: every change of a supply, behind a cursor that skips nothing. */
package org.tallyhouse.inventory.changes;
