package org.tallyhouse.inventory.feed;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.message.MessageReader;
import org.tallyhouse.inventory.message.StockMessage;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * Takes the messages of files, many in one commit. They are acknowledged before that: the file is
 * their durable copy, and whatever is lost here is sent again.
 */
@Service
public class FileMessages {
  /** The JMS property that names the attempt at a file that a message belongs to. */
  public static final String LOAD_ID = "LoadId";

  private static final int BATCH_BYTES = 2 << 20;
  private static final int BATCH_MESSAGES = 500;
  private static final Duration IDLE = Duration.ofMillis(15);

  private final Database database;
  private final Workers workers;
  private final LoadInventoryMismatch mismatch;
  private final Executor lingering;

  /** Guarded by this. */
  private final Map<Long, Batch> batches = new HashMap<>();

  private static final class Batch {
    final List<StockMessage> messages = new ArrayList<>();
    long bytes;
    volatile long lastAdded = System.nanoTime();
  }

  @Inject
  public FileMessages(Database database, Workers workers, LoadInventoryMismatch mismatch) {
    this.database = database;
    this.workers = workers;
    this.mismatch = mismatch;
    this.lingering = workers.pool("file-messages", 4);
  }

  public void receive(long loadId, XmlBody body) {
    StockMessage message = MessageReader.read(body, false);
    Batch full = add(loadId, message);
    if (full != null) {
      store(loadId, full.messages);
    }
  }

  /** Returns the load's batch if it is due now. */
  private synchronized @Nullable Batch add(long loadId, StockMessage message) {
    Batch batch = batches.get(loadId);
    if (batch == null) {
      batch = new Batch();
      batches.put(loadId, batch);
      storeWhenIdle(loadId, batch);
    }
    batch.lastAdded = System.nanoTime();
    batch.messages.add(message);
    batch.bytes += message.body().bytes().length;
    boolean due =
        batch.bytes >= BATCH_BYTES
            || batch.messages.size() >= BATCH_MESSAGES
            || message.type() == StockMessage.Type.EOF;
    return due ? batches.remove(loadId) : null;
  }

  private void storeWhenIdle(long loadId, Batch batch) {
    lingering.execute(
        () -> {
          long added;
          do {
            added = batch.lastAdded;
            workers.pause(IDLE.minusNanos(System.nanoTime() - added));
          } while (added != batch.lastAdded);
          if (withdraw(loadId, batch)) {
            store(loadId, batch.messages);
          }
        });
  }

  private synchronized boolean withdraw(long loadId, Batch batch) {
    return batches.remove(loadId, batch);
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
