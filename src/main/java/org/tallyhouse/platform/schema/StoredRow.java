package org.tallyhouse.platform.schema;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row as it is stored.
 *
 * @param changedBy the name of the external system that last wrote it, if one did
 */
public record StoredRow(Row row, @Nullable Instant changedAt, @Nullable String changedBy) {}
