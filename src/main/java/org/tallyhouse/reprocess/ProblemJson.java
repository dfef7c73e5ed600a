package org.tallyhouse.reprocess;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.util.List;
import org.tallyhouse.platform.Problem;

/** The stored form of a message's problems. */
final class ProblemJson {
  private static final Jsonb JSON = JsonbBuilder.create();

  private ProblemJson() {}

  static String write(List<Problem> problems) {
    return JSON.toJson(problems);
  }

  static String firstThatFit(List<Problem> problems, int maxLength) {
    for (int count = Math.min(problems.size(), 200); ; count /= 2) {
      String json = write(problems.subList(0, count));
      if (json.length() <= maxLength) {
        return json;
      }
    }
  }

  static List<Problem> read(String json) {
    return List.of(JSON.fromJson(json, Problem[].class));
  }
}
