package org.tallyhouse.staging.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyIndexTest {
  @Test
  void agreesWithAMapAsItGrows() {
    Random random = new Random(3);
    KeyIndex index = new KeyIndex();
    Map<String, Integer> model = new HashMap<>();

    for (int number = 0; number < 100_000; number++) {
      String key = "ключ " + random.nextInt(60_000);
      assertThat(index.get(key)).isEqualTo(model.getOrDefault(key, KeyIndex.ABSENT));
      index.put(key, number);
      model.put(key, number);
    }
  }
}
