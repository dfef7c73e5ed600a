package org.tallyhouse.platform.db;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells out the letter cases of a text, so that a search for it needs no help from a locale. */
final class AnyCase {
  /** Unicode has no letters with a case beyond its first two planes. */
  private static final int CASED_BELOW = 0x20000;

  /** The other forms of each folded letter. The Greek sigma, for one, has two. */
  private static final Map<Integer, String> OTHER_FORMS =
      IntStream.range(0, CASED_BELOW)
          .filter(letter -> fold(letter) != letter)
          .boxed()
          .collect(Collectors.toMap(AnyCase::fold, Character::toString, String::concat));

  private AnyCase() {}

  /** A regular expression that matches a text in any letter case, such as {@code [öÖ][lL]}. */
  static String regex(String text) {
    return text.codePoints().mapToObj(AnyCase::regex).collect(Collectors.joining());
  }

  private static String regex(int character) {
    int folded = fold(character);
    String others = OTHER_FORMS.get(folded);
    if (others != null) {
      return "[" + Character.toString(folded) + others + "]";
    }
    boolean mayBeSpecial = character < 128 && !Character.isDigit(character);
    return (mayBeSpecial ? "\\" : "") + Character.toString(character);
  }

  private static int fold(int character) {
    return Character.toLowerCase(Character.toUpperCase(character));
  }
}
