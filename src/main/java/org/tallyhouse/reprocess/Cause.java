package org.tallyhouse.reprocess;

import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Problem;

/** Groups errors that were caused by the same kind of mistake. */
final class Cause {
  private static final Pattern PARTICULARS = Pattern.compile("\"[^\"]*\"|\\d+(?:[.,:/-]\\d+)*+");

  private Cause() {}

  /** A key that is equal for problems that differ only in their item, group, values and place. */
  static String keyOf(Problem problem, @Nullable String groupId) {
    String text = problem.cause();
    if (problem.item() != null) {
      text = text.replace("Item " + problem.item(), "Item");
    }
    if (groupId != null) {
      text = text.replace(" " + groupId + " ", " ");
    }
    return DigestUtils.sha256Hex(PARTICULARS.matcher(text).replaceAll("")).substring(0, 16);
  }
}
