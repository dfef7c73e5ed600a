package org.tallyhouse.platform.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.encoding.Encodings;
import org.tallyhouse.platform.encoding.StrictReader;
import org.tallyhouse.platform.encoding.UndecodableBytes;

/**
 * Decodes a JSON body strictly and hands it on as UTF-8, because the JSON parser would put U+FFFD
 * for bad bytes. {@link CallMemory} has limited the body's size by now.
 */
@Provider
public class JsonDecoding implements ReaderInterceptor {
  @Override
  public Object aroundReadFrom(ReaderInterceptorContext request) throws IOException {
    // A method that takes the stream itself reads XML or binary data, and does its own decoding.
    if (request.getType() != InputStream.class) {
      byte[] body = request.getInputStream().readAllBytes();
      Charset named = requireNonNullElse(Requests.charset(request.getMediaType()), UTF_8);
      String text = decode(body, Encodings.ofByteOrderMark(body).orElse(named));
      request.setInputStream(
          new ByteArrayInputStream(text.replaceFirst("^\uFEFF", "").getBytes(UTF_8)));
      request.setMediaType(request.getMediaType().withCharset(UTF_8.name()));
    }
    return request.proceed();
  }

  private static String decode(byte[] body, Charset charset) throws IOException {
    try {
      return IOUtils.toString(new StrictReader(new ByteArrayInputStream(body), charset));
    } catch (UndecodableBytes e) {
      throw Refusal.invalid(List.of(new Problem(null, null, null, e.describe("body"), e.line())));
    }
  }
}
