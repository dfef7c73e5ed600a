/**
 * The messages of a load as typed values, and how they are read from XML and written as XML.
 * Nothing here needs a database.
 */
package org.tallyhouse.inventory.intake.message;
