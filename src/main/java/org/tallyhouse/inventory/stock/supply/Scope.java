package org.tallyhouse.inventory.stock.supply;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.values.BadValue;

/** The part of a ship node that a complete count covers. An empty set stands for all. */
public record Scope(Set<String> organizations, Set<String> supplyTypes) {
  public static final int MAX_LIST_LENGTH = 1000;
  public static final Scope ALL = new Scope(Set.of(), Set.of());

  /** The scope of two stored comma lists, where null stands for all. */
  public static Scope of(@Nullable String organizations, @Nullable String supplyTypes) {
    return new Scope(split(organizations), split(supplyTypes));
  }

  /** Reads a comma list of a field's values into its stored form. */
  public static String parseList(SupplyField field, String text) {
    Set<String> values =
        Stream.of(text.split(","))
            .map(field::parse)
            .filter(value -> !value.isEmpty())
            .collect(Collectors.toSet());
    String list = join(values);
    if (list == null) {
      throw new BadValue("is not a comma list of up to " + MAX_LIST_LENGTH + " characters");
    }
    return list;
  }

  /**
   * A set as a comma list. It is null, which stands for all, if the set is empty, is too long, or
   * has a value with a comma.
   */
  public static @Nullable String join(Set<String> values) {
    String list = String.join(",", new TreeSet<>(values));
    return list.isEmpty() || list.length() > MAX_LIST_LENGTH || !split(list).equals(values)
        ? null
        : list;
  }

  private static Set<String> split(@Nullable String list) {
    return list == null ? Set.of() : Set.copyOf(List.of(list.split(",")));
  }

  public boolean covers(SupplyKey key) {
    return (organizations.isEmpty() || organizations.contains(key.organization()))
        && (supplyTypes.isEmpty() || supplyTypes.contains(key.supplyType()));
  }

  public boolean covers(Scope other) {
    return covers(organizations, other.organizations) && covers(supplyTypes, other.supplyTypes);
  }

  private static boolean covers(Set<String> outer, Set<String> inner) {
    return outer.isEmpty() || (!inner.isEmpty() && outer.containsAll(inner));
  }
}
