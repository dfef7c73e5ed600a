/** The pages for loads, stock and ship nodes. */
package org.tallyhouse.console.pages.stock;
