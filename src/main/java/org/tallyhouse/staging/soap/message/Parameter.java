package org.tallyhouse.staging.soap.message;

import java.util.List;
import org.tallyhouse.staging.rows.SentRow;

/**
 * One child of a request's wrapper element.
 *
 * @param rows its child elements
 */
record Parameter(String name, String text, List<SentRow> rows) {}
