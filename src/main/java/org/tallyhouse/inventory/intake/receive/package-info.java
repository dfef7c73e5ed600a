/**
 * loadInventoryMismatch: takes stock messages into loads, parks the bad ones, and hands whole loads
 * to the sync.
 */
package org.tallyhouse.inventory.intake.receive;
