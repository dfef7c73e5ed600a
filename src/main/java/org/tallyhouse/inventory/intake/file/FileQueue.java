package org.tallyhouse.inventory.intake.file;

import java.util.List;
import org.tallyhouse.inventory.intake.receive.FileMessages;

/** The way from the translator to {@link FileMessages}. It may lose and reorder messages. */
public interface FileQueue {
  /** Opens the way for one attempt at a file. */
  Sender open(long loadId);

  /** Sends from one thread. */
  interface Sender extends AutoCloseable {
    /** Sends messages that are to be stored together. */
    void send(List<byte[]> parcel);

    @Override
    void close();
  }
}
