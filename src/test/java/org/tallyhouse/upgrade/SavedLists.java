package org.tallyhouse.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tallyhouse.testing.ApiClient;

/** What the released server answered to some list calls, to compare with the upgraded one. */
final class SavedLists {
  private final ApiClient api;
  private final Map<String, List<JsonObject>> lists = new LinkedHashMap<>();

  SavedLists(ApiClient api, String... paths) {
    this.api = api;
    for (String path : paths) {
      lists.put(path, api.list(path));
      assertThat(lists.get(path)).as(path).isNotEmpty();
    }
  }

  /** Each list must have the same rows with the same values. A row may have gained fields. */
  void assertUnchanged() {
    lists.forEach((path, before) ->
        assertThat(api.list(path))
            .as(path)
            .zipSatisfy(before, (now, then) -> assertThat(now).containsAllEntriesOf(then)));
  }
}
