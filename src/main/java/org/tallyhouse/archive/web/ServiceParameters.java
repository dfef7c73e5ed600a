package org.tallyhouse.archive.web;

import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/** The query parameters of the Archive Service's calls, as {@code RemoteQuery} writes them. */
public final class ServiceParameters {
  private ServiceParameters() {}

  /** Names an order. */
  public static class Order {
    @QueryParam("enterpriseCode")
    @Nullable String enterpriseCode;

    @QueryParam("orderNo")
    @Nullable String orderNo;

    OrderKey key() {
      return OrderKey.of(enterpriseCode, orderNo);
    }
  }

  /** Names one version of an order. */
  public static class Version extends Order {
    @QueryParam("orderId")
    @Nullable String orderId;

    @QueryParam("version")
    @Nullable String version;

    long orderId() {
      return number("orderId", orderId);
    }

    long version() {
      return number("version", version);
    }
  }

  /** Names a range of records in one part of an attempt to archive a version. */
  public static class Records extends Version {
    @QueryParam("attempt")
    @Nullable String attempt;

    @QueryParam("part")
    @Nullable String part;

    @QueryParam("firstRecord")
    @Nullable String first;

    @QueryParam("lastRecord")
    @Nullable String last;

    ArchiveAttempt attempt() {
      return new ArchiveAttempt(key(), orderId(), version(), number("attempt", attempt));
    }

    String part() {
      return Refusal.required("part", part, text -> Text.identifier(text, 40));
    }

    int first() {
      return (int) number("firstRecord", first, 1, Integer.MAX_VALUE);
    }

    int last() {
      return (int) number("lastRecord", last, first(), Integer.MAX_VALUE);
    }
  }

  static long number(String name, @Nullable String given) {
    return number(name, given, 0, Long.MAX_VALUE);
  }

  private static long number(String name, @Nullable String given, long least, long most) {
    return Refusal.required(name, given, text -> Numbers.whole(text, least, most));
  }
}
