package org.tallyhouse.inventory.file;

import org.tallyhouse.inventory.feed.FileMessages;

/** The way from the translator to {@link FileMessages}. It may lose and reorder messages. */
public interface FileQueue {
  /** Opens the way for one attempt at a file. */
  Sender open(long loadId);

  /** Sends from one thread. */
  interface Sender extends AutoCloseable {
    void send(byte[] message);

    @Override
    void close();
  }
}
