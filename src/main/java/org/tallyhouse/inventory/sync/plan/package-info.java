/**
 * What the comparison of a load with the stock yields: the sorted differences, and the statistics
 * by which the guard judges the load.
 */
package org.tallyhouse.inventory.sync.plan;
