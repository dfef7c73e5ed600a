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
  private ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  BufferedResponse(HttpServletResponse response) {
    super(response);
  }

  /** Returns the body and lets go of its buffer, since the container may keep this response. */
  XmlBody takeBody() {
    byte[] body = bytes.toByteArray();
    bytes = new ByteArrayOutputStream();
    return new XmlBody(body, Charset.forName(getCharacterEncoding()));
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
