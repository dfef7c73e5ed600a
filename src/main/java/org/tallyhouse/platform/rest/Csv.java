package org.tallyhouse.platform.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.FormulaEscape;

/** A table of rows as CSV that is safe to open in a spreadsheet. */
public final class Csv<T> {
  public static final String TYPE = "text/csv";

  private final Map<String, Function<T, @Nullable Object>> columns = new LinkedHashMap<>();

  /** Adds a column. A null value is an empty cell. */
  public Csv<T> column(String name, Function<T, @Nullable Object> value) {
    columns.put(name, value);
    return this;
  }

  /** Whether a request prefers CSV to JSON. */
  public static boolean isWanted(HttpHeaders request) {
    return request.getAcceptableMediaTypes().getFirst().toString().startsWith(TYPE);
  }

  /** A reply that streams all pages of a list. */
  public Response reply(Function<Paging, Page<T>> list) {
    // Read the first page now, because a refusal cannot be sent once the reply has begun.
    Page<T> first = list.apply(Paging.of(Paging.MAX_LIMIT, null));
    StreamingOutput body =
        out -> write(paging -> paging.after().isEmpty() ? first : list.apply(paging), out);
    return Response.ok(body, TYPE + ";charset=UTF-8").build();
  }

  /** Writes the header and all pages of a list, and leaves the stream open. */
  public void write(Function<Paging, Page<T>> list, OutputStream out) throws IOException {
    CSVPrinter printer =
        CSVFormat.RFC4180.print(new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16));
    printer.printRecord(columns.keySet());
    try {
      Paging.forEach(list, row -> print(printer, row));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    printer.flush();
  }

  private void print(CSVPrinter printer, T row) {
    try {
      for (Function<T, @Nullable Object> column : columns.values()) {
        printer.print(cell(column.apply(row)));
      }
      printer.println();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object cell(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof String text) {
      return FormulaEscape.add(text);
    }
    return value;
  }
}
