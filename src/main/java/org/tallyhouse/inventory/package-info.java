/**
 * Supplies, ship nodes and the time rule: a supply's quantity is the newest applied count that
 * covers it, plus the adjustments made after that count.
 */
package org.tallyhouse.inventory;
