/** The REST resources and metrics of stock, loads and adjustments. */
package org.tallyhouse.inventory.web;
