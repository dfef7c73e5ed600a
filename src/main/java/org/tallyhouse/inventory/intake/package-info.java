/**
 * The way in for counts: from a file, a JMS sender or another feature to the staged messages of a
 * load.
 */
package org.tallyhouse.inventory.intake;
