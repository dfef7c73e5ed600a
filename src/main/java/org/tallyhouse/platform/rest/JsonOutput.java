package org.tallyhouse.platform.rest;

import jakarta.json.Json;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonGeneratorFactory;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes JSON by hand, for replies that are too large or too frequent for data binding. */
public final class JsonOutput {
  /** Finding the provider is slow, so it is done once. */
  private static final JsonGeneratorFactory GENERATORS = Json.createGeneratorFactory(Map.of());

  private JsonOutput() {}

  /** Writes one document in UTF-8, and leaves the stream open. */
  private static void write(OutputStream out, Consumer<JsonGenerator> document) {
    try (JsonGenerator json = GENERATORS.createGenerator(CloseShieldOutputStream.wrap(out))) {
      document.accept(json);
    }
  }

  /** A reply of 200 that streams a document. */
  public static Response reply(Consumer<JsonGenerator> document) {
    StreamingOutput body = out -> write(out, document);
    return Response.ok(body, MediaType.APPLICATION_JSON).build();
  }

  public static byte[] bytes(Consumer<JsonGenerator> document) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    write(out, document);
    return out.toByteArray();
  }

  /** Writes a decimal number, a flag or null as such, and anything else as its text. */
  public static void field(JsonGenerator json, String name, @Nullable Object value) {
    switch (value) {
      case null -> json.writeNull(name);
      case BigDecimal number -> json.write(name, number);
      case Boolean flag -> json.write(name, flag);
      default -> json.write(name, value.toString());
    }
  }
}
