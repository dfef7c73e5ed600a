package org.tallyhouse.platform.xml;

import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the constant for an XML name in any letter case. A name in its usual case takes only one
 * lookup.
 */
public final class Names<T> {
  /**
   * The parser interns names, as the compiler does constants, so the usual case is a match by
   * identity.
   */
  private final IdentityHashMap<String, T> exact = new IdentityHashMap<>();

  private final Map<String, T> folded = new HashMap<>();

  public static <T> Names<T> of(Collection<T> constants, Function<T, String> name) {
    Names<T> names = new Names<>();
    constants.forEach(constant -> names.also(name.apply(constant), constant));
    return names;
  }

  /** Adds a name, or a second name for a constant. */
  public Names<T> also(String name, T constant) {
    exact.put(name, constant);
    folded.put(name.toLowerCase(Locale.ROOT), constant);
    return this;
  }

  /** A name as it is written, with its prefix if it has one. */
  public static String qualified(@Nullable String prefix, String local) {
    return prefix == null || prefix.isEmpty() ? local : prefix + ':' + local;
  }

  /** The attribute that declares a prefix, or with none the default namespace. */
  public static String declaring(@Nullable String prefix) {
    return prefix == null || prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix;
  }

  public @Nullable T find(String name) {
    T constant = exact.get(name);
    return constant != null ? constant : folded.get(name.toLowerCase(Locale.ROOT));
  }
}
