package org.tallyhouse.inventory.intake.file;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.StagedMessages;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlReader;

/** One pass over a file: sends the messages that its load lacks, no faster than they are staged. */
final class FileFeed implements Translator.Sink {
  /** How much may be on its way. A small message counts as 2 KB, for what its row costs. */
  private static final long WINDOW_BYTES = 6 << 20;

  private static final int LEAST_BYTES = 2048;
  private static final int PARCEL_BYTES = 900 << 10;
  private static final Duration POLL = Duration.ofMillis(30);

  /** Thrown through the translator when the load has been cancelled. */
  private static final class Closed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Database database;
  private final Workers workers;
  private final FileQueue.Sender sender;
  private final Duration stall;
  private final BitSet arrived;
  private final Deque<Integer> onTheWay = new ArrayDeque<>();
  private final List<byte[]> parcel = new ArrayList<>();
  private long bytesInParcel;
  private long bytesOnTheWay;
  private Load load;

  /** How many messages the file has; null until all of it has been read. */
  private @Nullable Integer messages;

  FileFeed(Database database, Workers workers, FileQueue.Sender sender, Duration stall, Load load) {
    this.database = database;
    this.workers = workers;
    this.sender = sender;
    this.stall = stall;
    this.load = load;
    this.arrived =
        load.received().tally().messages() == 0
            ? new BitSet()
            : database.get(tx -> StagedMessages.sequences(tx, load));
  }

  /** Returns the load once it has all messages or is closed, or when some seem to be lost. */
  Load feed(XmlReader file) throws BadXml {
    try {
      Translator translator = new Translator(file, load.groupId(), this);
      byte[] eof = translator.translate();
      messages = translator.messages();
      if (!translator.unknown().isEmpty()) {
        database.run(
            tx -> LoadTable.lock(tx, load.id()).received().noteUnknown(translator.unknown()));
      }
      parcel.add(eof);
      sendParcel();
      workers.pause(POLL);
      awaitStaging(this::isDelivered);
    } catch (Closed e) {
      onTheWay.clear();
    }
    return load;
  }

  /**
   * Whether the load has all that the file can give it. A parked EOF counts as delivered: it waits
   * for an operator, and sending it again would only hold up the ship node's later files.
   */
  boolean isDelivered() {
    Received intake = load.received();
    return intake.hasAll()
        || (messages != null
            && intake.eofErrorId() != null
            && intake.tally().messages() >= messages);
  }

  @Override
  public void send(int sequence, byte[] message) {
    workers.checkRunning();
    if (arrived.get(sequence)) {
      return;
    }
    if (bytesInParcel + weight(message) > PARCEL_BYTES && !parcel.isEmpty()) {
      sendParcel();
    }
    parcel.add(message);
    bytesInParcel += weight(message);
  }

  private void sendParcel() {
    if (bytesOnTheWay > WINDOW_BYTES) {
      awaitStaging(() -> bytesOnTheWay <= WINDOW_BYTES * 3 / 4);
    }
    sender.send(List.copyOf(parcel));
    parcel.forEach(message -> onTheWay.add(weight(message)));
    bytesOnTheWay += bytesInParcel;
    parcel.clear();
    bytesInParcel = 0;
  }

  private static int weight(byte[] message) {
    return Math.max(message.length, LEAST_BYTES);
  }

  /** Waits for a condition, or until nothing has arrived for so long that the rest must be lost. */
  private void awaitStaging(BooleanSupplier enough) {
    long lastProgress = System.nanoTime();
    for (Duration pause = Duration.ZERO; ; pause = POLL) {
      workers.pause(pause);
      long before = load.received().tally().messages();
      load = database.get(tx -> tx.find(Load.class, load.id()).orElseThrow());
      for (long staged = load.received().tally().messages() - before;
          staged > 0 && !onTheWay.isEmpty();
          staged--) {
        bytesOnTheWay -= onTheWay.remove();
        lastProgress = System.nanoTime();
      }
      if (!load.state().isOpen()) {
        throw new Closed();
      }
      if (enough.getAsBoolean()) {
        return;
      }
      if (System.nanoTime() - lastProgress > stall.toNanos()) {
        onTheWay.clear();
        bytesOnTheWay = 0;
        return;
      }
    }
  }
}
