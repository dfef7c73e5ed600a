package org.tallyhouse.inventory.intake.file;

import java.util.List;
import org.tallyhouse.inventory.intake.message.Parcel;

/** The queue on which the messages of files travel to their MDB. It may lose and reorder them. */
public interface FileQueue {
  /** Opens the queue for one pass over the file of a load. */
  Sender open(long loadId);

  /** Sends from one thread. */
  interface Sender extends AutoCloseable {
    /** Sends packed messages as one {@link Parcel}. */
    void send(List<byte[]> parcel);

    @Override
    void close();
  }
}
