package org.tallyhouse.staging.entities;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.integrations.ExternalSystem;

/**
 * What an import needs to know about the staging transaction that its rows come from.
 *
 * @param user the user who began the transaction
 * @param snapshotTime when its supplies were counted, if the sender said so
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
