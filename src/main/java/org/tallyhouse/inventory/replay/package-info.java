/**
 * The time rule for one item: its stock is what its counts and adjustments give when they are
 * replayed in the order of their times. {@code ItemStock} says what each of them does, and {@code
 * Timeline} fits in one that arrives late.
 */
package org.tallyhouse.inventory.replay;
