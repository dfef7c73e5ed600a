package org.tallyhouse.inventory.stock.store;

import java.time.Instant;

/**
 * What is kept about a ship node's stock as a whole.
 *
 * @param lastBookedAt the booking time of its latest change
 * @param supplies how many rows it has in the table supply
 * @param forgottenBefore counts from before this time have been purged, so nothing older can be
 *     replayed
 * @param lastContent the content hash of the last file or complete load that was applied
 * @param retired whether an operator has retired the node, and no stock has come since
 */
public record StockState(
    Instant lastBookedAt,
    long supplies,
    Instant forgottenBefore,
    long lastContent,
    boolean retired) {}
