package org.tallyhouse.staging.soap.filter;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.encoding.StrictReader;
import org.tallyhouse.platform.encoding.UndecodableBytes;

/**
 * Gives JAX-WS the whole body of a request that the filter has already received. The body is
 * decoded strictly and encoded again on the way, because JAX-WS would silently replace bad bytes
 * with U+FFFD.
 */
final class ResumedRequest extends HttpServletRequestWrapper {

  private final InputStream body;
  private final Charset charset;

  private boolean isFinished;
  private @Nullable UndecodableBytes undecodable;

  ResumedRequest(HttpServletRequest request, InputStream whole, Charset charset)
      throws IOException {
    super(request);

    this.body =
        ReaderInputStream.builder()
            .setReader(new StrictReader(whole, charset))
            .setCharset(charset)
            .get();
    this.charset = charset;
  }

  /** Refuses the request if reading it failed on bytes that are invalid in its encoding. */
  void requireDecodable() {
    if (undecodable != null) {
      throw Refusal.invalid(undecodable.describe("request"));
    }
  }

  /** If the Content-Type names no charset, JAX-WS would assume ISO-8859-1 and ignore the XML's. */
  @Override
  public String getCharacterEncoding() {
    return charset.name();
  }

  @Override
  public ServletInputStream getInputStream() {
    return new ServletInputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
          int count = body.read(buffer, offset, length);

          isFinished = count < 0;
          return count;
        } catch (UndecodableBytes e) {
          undecodable = e;
          throw e;
        }
      }

      @Override
      public boolean isFinished() {
        return isFinished;
      }

      @Override
      public boolean isReady() {
        return true;
      }

      @Override
      public void setReadListener(ReadListener listener) {
        throw new IllegalStateException("The request is not asynchronous");
      }
    };
  }
}
