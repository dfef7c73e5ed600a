/** The pages for live and archived orders. */
package org.tallyhouse.console.pages.orders;
