/** Reads Sterling's export of its own stock. */
package org.tallyhouse.inventory.intake.snapshot;
