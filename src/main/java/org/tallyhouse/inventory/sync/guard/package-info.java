/** Finds the reasons to hold a load for an operator instead of applying it. */
package org.tallyhouse.inventory.sync.guard;
