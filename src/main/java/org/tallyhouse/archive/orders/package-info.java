/** Reading an order wherever it is, live or archived, and restoring an archived one. */
package org.tallyhouse.archive.orders;
