package org.tallyhouse.platform.rest;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** A list whose columns are declared once, and that answers in JSON pages or as one CSV file. */
public final class Listing<T> {
  private final Csv<T> csv = new Csv<>();
  private final Map<String, Function<T, @Nullable Object>> fields = new LinkedHashMap<>();

  /** Adds a column under its CSV name. In JSON, ItemID is itemId and ETA is eta. */
  public Listing<T> column(String name, Function<T, @Nullable Object> value) {
    csv.column(name, value);
    String camel = name.equals("ETA") ? "eta" : name.replaceFirst("ID$", "Id");
    fields.put(Character.toLowerCase(camel.charAt(0)) + camel.substring(1), value);
    return this;
  }

  /** One row as a JSON object. */
  public Map<String, @Nullable Object> json(T row) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    fields.forEach((name, value) -> object.put(name, value.apply(row)));
    return object;
  }

  public Csv<T> csv() {
    return csv;
  }

  /** The reply that a request's Accept header and paging parameters ask for. */
  public Response reply(HttpHeaders request, PageQuery page, Function<Paging, Page<T>> list) {
    if (Csv.isWanted(request)) {
      return csv.reply(list);
    }
    return Response.ok(list.apply(page.paging()).map(this::json), APPLICATION_JSON).build();
  }
}
