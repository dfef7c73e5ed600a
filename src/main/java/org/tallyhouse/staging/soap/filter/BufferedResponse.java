package org.tallyhouse.staging.soap.filter;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import org.tallyhouse.platform.xml.XmlBody;

/** Buffers the body of a response, so that the filter can still change it before it is sent. */
final class BufferedResponse extends HttpServletResponseWrapper {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  BufferedResponse(HttpServletResponse response) {
    super(response);
  }

  XmlBody body() {
    return new XmlBody(bytes.toByteArray(), Charset.forName(getCharacterEncoding()));
  }

  @Override
  public void flushBuffer() {}

  @Override
  public ServletOutputStream getOutputStream() {
    return new ServletOutputStream() {
      @Override
      public void write(int b) {
        bytes.write(b);
      }

      @Override
      public void write(byte[] buffer, int offset, int length) {
        bytes.write(buffer, offset, length);
      }

      @Override
      public boolean isReady() {
        return true;
      }

      @Override
      public void setWriteListener(WriteListener listener) {
        throw new IllegalStateException("The response is not asynchronous");
      }
    };
  }
}
