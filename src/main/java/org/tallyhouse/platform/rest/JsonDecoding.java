package org.tallyhouse.platform.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.json.Json;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.lang.reflect.RecordComponent;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.encoding.Encodings;
import org.tallyhouse.platform.encoding.StrictReader;
import org.tallyhouse.platform.encoding.UndecodableBytes;
import org.tallyhouse.platform.values.Text;

/**
 * Decodes a JSON body strictly and hands it on as UTF-8, because the JSON parser would put U+FFFD
 * for bad bytes. {@link CallMemory} has limited the body's size by now.
 */
@Provider
public class JsonDecoding implements ReaderInterceptor {
  private static final JsonParserFactory PARSERS = Json.createParserFactory(Map.of());

  @Override
  public Object aroundReadFrom(ReaderInterceptorContext request) throws IOException {
    // A method that takes the stream itself reads XML or binary data, and does its own decoding.
    if (request.getType() != InputStream.class) {
      byte[] body = request.getInputStream().readAllBytes();
      Charset named = requireNonNullElse(Requests.charset(request.getMediaType()), UTF_8);
      String text =
          decode(body, Encodings.ofByteOrderMark(body).orElse(named)).replaceFirst("^\uFEFF", "");
      if (request.getType().isAnnotationPresent(KnownFieldsOnly.class) && !text.isBlank()) {
        requireKnownFields(text, request.getType());
      }
      request.setInputStream(new ByteArrayInputStream(text.getBytes(UTF_8)));
      request.setMediaType(request.getMediaType().withCharset(UTF_8.name()));
    }
    return request.proceed();
  }

  private static void requireKnownFields(String json, Class<?> type) {
    List<String> known =
        Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
    try (JsonParser parser = PARSERS.createParser(new StringReader(json))) {
      if (parser.next() != JsonParser.Event.START_OBJECT) {
        throw Refusal.invalid("The body must be a JSON object.");
      }
      for (int depth = 1; depth > 0; ) {
        switch (parser.next()) {
          case START_OBJECT -> depth++;
          case END_OBJECT -> depth--;
          case KEY_NAME -> {
            if (depth == 1 && !known.contains(parser.getString())) {
              throw Refusal.invalid(
                  "The field \"%s\" is not known. This call takes %s."
                      .formatted(Text.plain(parser.getString(), 120), String.join(", ", known)));
            }
          }
          default -> {}
        }
      }
    }
  }

  private static String decode(byte[] body, Charset charset) throws IOException {
    try {
      return IOUtils.toString(new StrictReader(new ByteArrayInputStream(body), charset));
    } catch (UndecodableBytes e) {
      throw Refusal.invalid(List.of(new Problem(null, null, null, e.describe("body"), e.line())));
    }
  }
}
