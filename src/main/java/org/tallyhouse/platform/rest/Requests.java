package org.tallyhouse.platform.rest;

import static java.util.Objects.requireNonNullElse;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.encoding.Encodings;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlBody;

/** Reads what several resources take from a request. */
public final class Requests {
  private Requests() {}

  /** A text to filter by, or null if it is absent or blank. */
  public static @Nullable String filter(@Nullable String text) {
    return text == null || Text.trim(text).isEmpty() ? null : Text.trim(text);
  }

  /** A date or time to filter by. */
  public static Dates.@Nullable Written time(String name, @Nullable String text) {
    return Refusal.parameter(name, text, given -> Dates.written(withPlus(given)));
  }

  /**
   * A time from an address, in which the + of an offset arrives as a space unless it was encoded.
   */
  public static String withPlus(String time) {
    return time.replaceFirst("(T[\\d:.]+) (?=\\d)", "$1+");
  }

  /** A request's XML, in the charset of its Content-Type if that names one. */
  public static XmlBody xml(InputStream body, HttpHeaders headers) throws IOException {
    return XmlBody.read(body, charset(headers.getMediaType()));
  }

  /** The encoding that a Content-Type names, or null if it names none. */
  public static @Nullable Charset charset(@Nullable MediaType type) {
    return Encodings.ofContentType(
        type == null ? null : type.getParameters().get(MediaType.CHARSET_PARAMETER));
  }

  /** A request's JSON body, which must be there. */
  public static <T> T body(@Nullable T json) {
    if (json == null) {
      throw Refusal.invalid("The request needs a JSON body.");
    }
    return json;
  }

  /** The values of a repeated parameter or a JSON list, without blank ones and repeats. */
  public static Set<String> distinct(
      String name,
      @Nullable List<? extends @Nullable String> texts,
      Function<String, String> parser) {
    Set<String> values = new LinkedHashSet<>();
    for (String text : requireNonNullElse(texts, List.<String>of())) {
      String value = Refusal.parameter(name, text, parser);
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }
}
