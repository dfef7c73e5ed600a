package org.tallyhouse.archive.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.Attempt;
import org.tallyhouse.orders.OrderKey;

/** Writes the query of a call to another server, which reads it as a {@link CallQuery}. */
record Call(Map<String, String> parameters) {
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
}
