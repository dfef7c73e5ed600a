package org.tallyhouse.platform.schema;

import java.util.List;

/**
 * One page of an export.
 *
 * @param cursor where the next page begins. The cursor of the last page asks for later changes
 */
public record ExportPage(List<StoredRow> rows, String cursor, boolean hasMore) {}
