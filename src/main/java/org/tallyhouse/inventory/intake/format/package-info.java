/** The formats of stock files. Each turns a file into a header and blocks of typed items. */
package org.tallyhouse.inventory.intake.format;
