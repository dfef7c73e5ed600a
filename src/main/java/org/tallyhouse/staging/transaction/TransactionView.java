package org.tallyhouse.staging.transaction;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.staging.rows.Counts;

/**
 * A staging transaction as users see it.
 *
 * @param reason what its import waits for, or why it ended without being processed
 * @param setAside whether its import waits for an operator after crashes
 * @param entities the counts, in the order of the import
 */
@Exported
public record TransactionView(
    String transactionGuid,
    long externalSystemId,
    String externalSystem,
    String processingStatus,
    @Nullable String reason,
    boolean setAside,
    String begunBy,
    Instant begunAt,
    @Nullable Instant committedAt,
    @Nullable Instant finishedAt,
    int percentComplete,
    List<Counts> entities) {}
