/**
 * Counts that come as rows: it finds their headings, checks each row, and parks bad ones as rows.
 */
package org.tallyhouse.inventory.intake.table;
