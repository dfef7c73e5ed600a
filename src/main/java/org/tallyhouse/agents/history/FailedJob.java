package org.tallyhouse.agents.history;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.values.Text;

/**
 * A job whose last try failed.
 *
 * @param nextTryAt null once it waits for an operator
 */
@Exported
public record FailedJob(
    String jobKey, long tries, Instant failedAt, @Nullable Instant nextTryAt, String cause) {
  private static final Duration LONGEST_DELAY = Duration.ofHours(1);
  private static final int LONGEST_KEY = 200;

  /** A job that has just failed. The delay before its next try doubles with each failure. */
  public static FailedJob after(
      String key, long tries, Instant now, String cause, Criteria criteria) {
    long most = criteria.number(Criterion.MAX_TRIES);
    Duration first = criteria.duration(Criterion.RETRY_DELAY);
    Duration doubled = first.multipliedBy(1L << Math.min(tries - 1, 30));
    Duration cap = Collections.max(List.of(first, LONGEST_DELAY));
    Instant next = now.plus(Collections.min(List.of(doubled, cap)));
    return new FailedJob(storable(key), tries, now, most > 0 && tries >= most ? null : next, cause);
  }

  /**
   * A job's key in a form that both databases store and compare exactly. A key that is too long, or
   * has characters that they treat differently, is shortened and gets its hash appended.
   */
  static String storable(String key) {
    return !key.isEmpty() && Text.plain(key, LONGEST_KEY).strip().equals(key)
        ? key
        : Text.plain(key, LONGEST_KEY - 65).strip() + "#" + DigestUtils.sha256Hex(key);
  }

  public boolean isDueAt(Instant time) {
    return nextTryAt != null && !nextTryAt.isAfter(time);
  }
}
