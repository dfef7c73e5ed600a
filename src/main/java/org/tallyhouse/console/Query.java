package org.tallyhouse.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.net.URLDecoder;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/** The parameters in a page's address, which are all of its state. */
@Named
@RequestScoped
public class Query {
  private static final String AFTER = "after";
  static final int ROWS = 50;

  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> filters = new HashSet<>();

  @Inject private ConsoleRequest consoleRequest;

  @PostConstruct
  void read() {
    String[] parts = consoleRequest.getAddress().split("\\?", 2);
    for (String pair : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
      String[] sides = pair.split("=", 2);
      String value = sides.length == 1 ? "" : Text.trim(decode(sides[1]));
      if (!value.isEmpty()) {
        values.putIfAbsent(decode(sides[0]), value);
      }
    }
  }

  /**
   * Decodes a parameter. A stray % is taken literally, since browsers do not encode a typed one.
   */
  private static String decode(String text) {
    return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }

  /** A parameter, or the empty text. */
  public String text(String name) {
    return values.getOrDefault(name, "");
  }

  public String required(String name) {
    return Refusal.required(name, values.get(name), text -> text);
  }

  public long number(String name) {
    return Refusal.required(name, values.get(name), text -> Numbers.whole(text, 0, Long.MAX_VALUE));
  }

  /** A parameter that narrows the page's list. */
  public @Nullable String filter(String name) {
    filters.add(name);
    return values.get(name);
  }

  /** As {@link #filter}, but returns the empty text if the parameter is absent. */
  public String search(String name) {
    return requireNonNullElse(filter(name), "");
  }

  public <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
    return Refusal.parameter(name, filter(name), text -> Text.oneOf(type, text));
  }

  public Paging paging() {
    return Paging.of(ROWS, values.get(AFTER));
  }

  public boolean isFiltered() {
    return filters.stream().anyMatch(values::containsKey);
  }

  /** The parameters that are not filters. They identify the page, so a search must keep them. */
  public List<String> getKept() {
    return values.keySet().stream()
        .filter(name -> !filters.contains(name) && !name.equals(AFTER))
        .toList();
  }

  public String getUnfiltered() {
    return tab(AFTER, "");
  }

  /** This page from its first row, with one parameter changed. The empty text removes it. */
  public String with(String name, String value) {
    Map<String, String> changed = new LinkedHashMap<>(values);
    changed.remove(AFTER);
    changed.put(name, value);
    return Links.address(consoleRequest.getPage(), changed);
  }

  /** The address of another tab of this page, which has filters of its own. */
  public String tab(String name, String value) {
    Map<String, String> kept = new LinkedHashMap<>(values);
    kept.keySet().retainAll(getKept());
    kept.put(name, value);
    return Links.address(consoleRequest.getPage(), kept);
  }
}
