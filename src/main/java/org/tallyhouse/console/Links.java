package org.tallyhouse.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/** The addresses of pages, relative to the console's root. */
@Named("to")
@ApplicationScoped
public class Links {
  private static final String HOME = "overview";

  static String address(String page, Map<String, String> parameters) {
    StringJoiner query = new StringJoiner("&", page + "?", "").setEmptyValue(page);
    parameters.forEach((name, value) -> {
      if (!value.isEmpty()) {
        query.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8));
      }
    });
    return query.toString();
  }

  static String login(String next) {
    return address("login", Map.of("next", next.equals(HOME) ? "" : next));
  }

  /**
   * Returns the address if it is a console page, and else the home page. This prevents a login link
   * from redirecting to another site.
   */
  public static String ownOrHome(String address) {
    return address.matches("[a-z]+(\\?[!-~]*)?") ? address : HOME;
  }

  /** A page with one parameter. */
  public String page(String page, String name, String value) {
    return address(page, Map.of(name, value));
  }

  /** A page with several parameters, of which the empty ones are left out. */
  public String page(String page, Map<String, String> parameters) {
    return address(page, parameters);
  }

  /** The page of one load, error, item, agent or the like. */
  public String one(String page, String id) {
    return page(page, "id", id);
  }

  public String order(String enterpriseCode, String orderNo) {
    return address("order", new TreeMap<>(Map.of("enterprise", enterpriseCode, "id", orderNo)));
  }

  /** The form that adjusts one supply. */
  public String adjust(String shipNode, SupplyKey key) {
    Map<String, String> attributes = new LinkedHashMap<>(Map.of("ShipNode", shipNode));
    SupplyField.ALL.forEach(
        field -> attributes.put(field.xmlName(), requireNonNullElse(key.get(field), "")));
    return address("adjust", attributes);
  }
}
