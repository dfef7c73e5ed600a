/** Reads the XML of stock messages. It needs no database, so that many can be read at once. */
package org.tallyhouse.inventory.intake.format;
