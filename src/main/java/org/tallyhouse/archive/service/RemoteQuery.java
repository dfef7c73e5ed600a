package org.tallyhouse.archive.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.orders.store.OrderKey;

/** Builds the query string of a call to another server's Archive Service. */
record RemoteQuery(Map<String, String> parameters) {
  static RemoteQuery about(OrderKey key) {
    return new RemoteQuery(new LinkedHashMap<>())
        .with("enterpriseCode", key.enterpriseCode())
        .with("orderNo", key.orderNo());
  }

  static RemoteQuery about(ArchiveAttempt attempt, String part, int first, int last) {
    return about(attempt.key())
        .with("orderId", attempt.orderId())
        .with("version", attempt.version())
        .with("attempt", attempt.number())
        .with("part", part)
        .with("firstRecord", first)
        .with("lastRecord", last);
  }

  RemoteQuery with(String name, @Nullable Object value) {
    if (value != null) {
      parameters.put(name, value.toString());
    }
    return this;
  }

  String encoded() {
    StringJoiner query = new StringJoiner("&");
    parameters.forEach((name, value) ->
        query.add(name + "=" + URLEncoder.encode(value, UTF_8).replace("+", "%20")));
    return query.toString();
  }
}
