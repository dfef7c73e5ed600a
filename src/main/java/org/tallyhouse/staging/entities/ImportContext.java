package org.tallyhouse.staging.entities;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.integrations.ExternalSystem;

/**
 * The transaction that rows are imported from.
 *
 * @param user who began it
 * @param snapshotTime when its supplies were counted, if it says so
 * @param completeItems whether it lists all supplies of each item that it has a supply row for
 */
public record ImportContext(
    long transactionId,
    String guid,
    ExternalSystem system,
    String user,
    Instant begunAt,
    @Nullable Instant snapshotTime,
    boolean completeItems) {}
