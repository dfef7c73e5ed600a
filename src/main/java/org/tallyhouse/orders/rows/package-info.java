/** Orders, lines and payments as the flat rows that integrations import and export. */
package org.tallyhouse.orders.rows;
