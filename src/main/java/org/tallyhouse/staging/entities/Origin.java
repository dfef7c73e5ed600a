package org.tallyhouse.staging.entities;

import java.time.Instant;
import org.tallyhouse.access.ExternalSystem;

/**
 * The transaction that rows are imported from.
 *
 * @param user who began it
 * @param countedAt when its supplies were counted
 * @param completeItems whether it lists all supplies of each item that it has a supply row for
 */
public record Origin(
    long transactionId,
    String guid,
    ExternalSystem system,
    String user,
    Instant countedAt,
    boolean completeItems) {}
