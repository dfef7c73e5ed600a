/** An order's XML, and how it is taken apart into records and put together again. */
package org.tallyhouse.orders.document;
