/**
 * Keeps the time rule: an item's stock is what its counts and adjustments give when they are
 * replayed in the order of their times. {@code Timeline} inserts an event that arrives late, and
 * the package {@code item} says what each event does.
 */
package org.tallyhouse.inventory.replay;
