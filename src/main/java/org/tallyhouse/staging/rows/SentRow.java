package org.tallyhouse.staging.rows;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as it was sent, before any check.
 *
 * @param element the name of the row's XML element
 * @param errors what is wrong with its XML, such as an element inside a field
 */
public record SentRow(String element, List<Value> values, List<String> errors) {
  /** A field's name and its text, which is null if it was nil. */
  public record Value(String name, @Nullable String text) {}
}
