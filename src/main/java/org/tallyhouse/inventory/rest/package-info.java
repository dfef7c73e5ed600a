/** Loads over REST and in the metrics, which draw on all the packages that loads pass through. */
package org.tallyhouse.inventory.rest;
