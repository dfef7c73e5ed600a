/** Reads Excel workbooks as tables. */
package org.tallyhouse.inventory.intake.workbook;
