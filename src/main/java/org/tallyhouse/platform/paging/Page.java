package org.tallyhouse.platform.paging;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the cursor that asks for the following page, or null on the last one
 */
public record Page<T>(List<T> items, @Nullable String next) {
  public static <T> Page<T> empty() {
    return new Page<>(List.of(), null);
  }

  public <R> Page<R> map(Function<T, R> view) {
    return new Page<>(items.stream().map(view).toList(), next);
  }
}
