/** Reading and restoring archived orders, and the user exits that keep custom data with them. */
package org.tallyhouse.archive;
