package org.tallyhouse.staging.soap.filter;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.encoding.StrictReader;
import org.tallyhouse.platform.encoding.UndecodableBytes;

/**
 * A request whose first bytes were read already, whole again and held to a size. Its body is
 * decoded strictly and encoded again on the way, because JAX-WS would put U+FFFD for bad bytes.
 */
final class ResumedRequest extends HttpServletRequestWrapper {
  static final int MAX_BYTES = 64 << 20;

  private final InputStream body;
  private final Charset charset;
  private long bytesRead;
  private boolean isFinished;
  private @Nullable UndecodableBytes undecodable;

  ResumedRequest(HttpServletRequest request, byte[] start, Charset charset) throws IOException {
    super(request);
    InputStream whole =
        new SequenceInputStream(new ByteArrayInputStream(start), request.getInputStream());
    this.body =
        ReaderInputStream.builder()
            .setReader(new StrictReader(whole, charset))
            .setCharset(charset)
            .get();
    this.charset = charset;
  }

  /** Refuses the request if reading it has failed on bytes that its encoding does not have. */
  void requireDecodable() {
    if (undecodable != null) {
      throw Refusal.invalid(undecodable.describe("request"));
    }
  }

  boolean isTooLarge() {
    return Math.max(bytesRead, getContentLengthLong()) > MAX_BYTES;
  }

  /** Where the Content-Type names none, JAX-WS would take ISO-8859-1 whatever the XML says. */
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
          int count = isTooLarge() ? -1 : body.read(buffer, offset, length);
          bytesRead += Math.max(0, count);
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
