package org.tallyhouse.platform.rest;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.json.stream.JsonGenerator;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** A list whose columns are declared once, and that answers in JSON pages or as one CSV file. */
public final class Listing<T> {
  private record Column<T>(String csvName, String jsonName, Function<T, @Nullable Object> value) {}

  private final List<Column<T>> columns = new ArrayList<>();

  /** Adds a column under its CSV name. In JSON, ItemID is itemId and ETA is eta. */
  public Listing<T> column(String name, Function<T, @Nullable Object> value) {

    String camel = name.equals("ETA") ? "eta" : name.replaceFirst("ID$", "Id");
    String jsonName = Character.toLowerCase(camel.charAt(0)) + camel.substring(1);
    columns.add(new Column<>(name, jsonName, value));
    return this;
  }

  /** One row as a JSON object. */
  public Map<String, @Nullable Object> json(T row) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    columns.forEach(column -> object.put(column.jsonName, column.value.apply(row)));
    return object;
  }

  /** As {@link #json}, for a list whose values {@link JsonOutput#field} can write. */
  public void write(JsonGenerator json, T row) {
    json.writeStartObject();
    for (Column<T> column : columns) {
      JsonOutput.field(json, column.jsonName, column.value.apply(row));
    }
    json.writeEnd();
  }

  public Csv<T> csv() {
    Csv<T> csv = new Csv<>();
    columns.forEach(column -> csv.column(column.csvName, column.value));
    return csv;
  }

  /** The reply that a request's Accept header and paging parameters ask for. */
  public Response reply(HttpHeaders request, PageQuery page, Function<Paging, Page<T>> list) {
    if (Csv.isWanted(request)) {
      return csv().reply(list);
    }
    return Response.ok(list.apply(page.paging()).map(this::json), APPLICATION_JSON).build();
  }
}
