/**
 * Changes to whole orders: creating and replacing them, and handing them to and from the archive.
 */
package org.tallyhouse.orders.change;
