package org.tallyhouse.inventory.intake.receive;

import jakarta.inject.Inject;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.tallyhouse.inventory.intake.format.MessageReader;
import org.tallyhouse.inventory.intake.format.StockMessage;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;

/**
 * Takes the messages of files, which travel in parcels of many and share their parcel's commit.
 * They may be acknowledged before that: the file is their durable copy, and whatever is lost is
 * sent again.
 */
@Service
public class FileMessages {
  /** The JMS property that names the attempt at a file that a parcel belongs to. */
  public static final String LOAD_ID = "LoadId";

  /**
   * A small tape can unfold into a large message, so a parcel is stored in parts past this size.
   */
  private static final int HELD_BYTES = 8 << 20;

  private static final int PROBLEM_BYTES = 500;

  private final Database database;
  private final Workers workers;
  private final LoadInventoryMismatch mismatch;

  @Inject
  public FileMessages(Database database, Workers workers, LoadInventoryMismatch mismatch) {
    this.database = database;
    this.workers = workers;
    this.mismatch = mismatch;
  }

  /** Takes a parcel that has each message's length before it. */
  void receive(BytesMessage parcel) throws JMSException {
    List<byte[]> bodies = new ArrayList<>();
    for (long left = parcel.getBodyLength(); left > 0; ) {
      byte[] body = new byte[parcel.readInt()];
      left -= Integer.BYTES + parcel.readBytes(body);
      bodies.add(body);
    }
    receive(parcel.getLongProperty(LOAD_ID), bodies);
  }

  public void receive(long loadId, List<byte[]> tapes) {
    for (Iterator<byte[]> rest = tapes.iterator(); rest.hasNext(); ) {
      List<StockMessage> messages = new ArrayList<>();
      for (long held = 0; held < HELD_BYTES && rest.hasNext(); ) {
        StockMessage message = MessageReader.readTape(rest.next());
        messages.add(message);
        held += bytes(message);
      }
      store(loadId, messages);
    }
  }

  private static long bytes(StockMessage message) {
    long problems = message.problems().size();
    return message.items().bytes().length
        + (problems == 0 ? 0 : message.body().bytes().length + problems * PROBLEM_BYTES);
  }

  private void store(long loadId, List<StockMessage> messages) {
    try {
      database.run(tx -> mismatch.receiveFromFile(tx, loadId, messages));
    } catch (RuntimeException together) {
      // One by one, an outage is waited out and a poison message is told from the good ones.
      for (StockMessage message : messages) {
        Persistently.store(
            workers,
            message,
            one -> database.run(tx -> mismatch.receiveFromFile(tx, loadId, List.of(one))));
      }
    }
  }
}
