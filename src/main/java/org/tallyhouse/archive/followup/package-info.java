/**
 * Work that remains after an order has been archived or restored, and that is done in a later
 * transaction.
 */
package org.tallyhouse.archive.followup;
