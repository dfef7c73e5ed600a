package org.tallyhouse.platform.transfer;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/**
 * A request's body that has arrived whole. Closing it deletes its temporary file, if it has one.
 */
public record ReceivedBody(InputStream content, long length) implements Closeable {
  @Override
  public void close() throws IOException {
    content.close();
  }
}
