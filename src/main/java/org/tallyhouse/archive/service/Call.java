package org.tallyhouse.archive.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.core.UriInfo;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.Attempt;
import org.tallyhouse.orders.OrderKey;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/** The query parameters of a call between two servers, as one writes and the other reads them. */
record Call(Map<String, String> parameters) {
  static Call of(UriInfo uri) {
    Map<String, String> parameters = new HashMap<>();
    uri.getQueryParameters().forEach((name, values) -> parameters.put(name, values.get(0)));
    return new Call(parameters);
  }

  static Call about(OrderKey key) {
    return new Call(new LinkedHashMap<>())
        .with("enterpriseCode", key.enterpriseCode())
        .with("orderNo", key.orderNo());
  }

  static Call about(Attempt attempt, String part, int first, int last) {
    return about(attempt.key())
        .with("orderId", attempt.orderId())
        .with("version", attempt.version())
        .with("attempt", attempt.number())
        .with("part", part)
        .with("firstRecord", first)
        .with("lastRecord", last);
  }

  Call with(String name, @Nullable Object value) {
    if (value != null) {
      parameters.put(name, value.toString());
    }
    return this;
  }

  String query() {
    StringJoiner query = new StringJoiner("&");
    parameters.forEach(
        (name, value) ->
            query.add(name + "=" + URLEncoder.encode(value, UTF_8).replace("+", "%20")));
    return query.toString();
  }

  OrderKey key() {
    return OrderKey.of(text("enterpriseCode"), text("orderNo"));
  }

  Attempt attempt() {
    return new Attempt(key(), number("orderId"), number("version"), number("attempt"));
  }

  String part() {
    return Refusal.required("part", text("part"), text -> Text.identifier(text, 40));
  }

  int first() {
    return (int) number("firstRecord", 1, Integer.MAX_VALUE);
  }

  int last() {
    return (int) number("lastRecord", first(), Integer.MAX_VALUE);
  }

  @Nullable String text(String name) {
    return parameters.get(name);
  }

  long number(String name) {
    return number(name, 0, Long.MAX_VALUE);
  }

  private long number(String name, long least, long most) {
    return Refusal.required(name, text(name), text -> Numbers.whole(text, least, most));
  }
}
