package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.StockFormat;
import org.tallyhouse.inventory.intake.format.Translator;
import org.tallyhouse.inventory.intake.message.Parcel;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.Received;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.memory.Reservation;

/**
 * One pass over a file. It sends the messages that the load lacks, in {@link Parcel}s, and waits
 * whenever too many of them are not staged yet, so that a large file never fills the broker.
 */
final class FilePass {
  /** How much may be sent and not staged yet. */
  private static final long WINDOW_BYTES = 6 << 20;

  /** A smaller message weighs this much all the same, since its row takes as long to store. */
  private static final int LEAST_BYTES = 2048;

  private static final int PARCEL_BYTES = 900 << 10;

  /**
   * The heap for a pass, with the copies of its messages that the broker and the consumers make.
   */
  private static final long USUAL_HEAP = 20 << 20;

  /** How much more it takes while a message of the largest size is on its way. */
  private static final long LARGE_HEAP = 150 << 20;

  private static final Duration POLL = Duration.ofMillis(30);

  /** Ends the reading of the file when the load has been cancelled. */
  private static final class Closed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Transactions database;
  private final Workers workers;
  private final FileQueue.Sender sender;
  private final Duration stall;
  private final MemoryBudget budget;
  private final Reservation forLargeMessage;

  /** The numbers of the messages that an earlier pass has delivered. */
  private final BitSet staged;

  /** The weights of the messages that are sent and not staged yet, oldest first. */
  private final Deque<Integer> onTheWay = new ArrayDeque<>();

  private final List<byte[]> parcel = new ArrayList<>();
  private long bytesInParcel;
  private long bytesOnTheWay;
  private Load load;

  /** How many messages the file has; null until all of it has been read. */
  private @Nullable Long messages;

  FilePass(
      Transactions database,
      Workers workers,
      FileQueue.Sender sender,
      Duration stall,
      Load load,
      MemoryBudget budget) {
    this.budget = budget;
    this.forLargeMessage =
        new Reservation(budget, "large blocks", MemoryBudget.BACKGROUND_PATIENCE);
    this.database = database;
    this.workers = workers;
    this.sender = sender;
    this.stall = stall;
    this.load = load;
    this.staged =
        load.received().tally().messages() == 0
            ? new BitSet()
            : database.get(tx -> StagedMessageTable.sequences(tx, load));
  }

  /** Returns the load once it has all messages or is closed, or when some seem to be lost. */
  Load run(StockFormat format, FileContent file) throws BadFile, IOException {
    MemoryBudget.Share usual =
        budget.take("stock files", USUAL_HEAP, MemoryBudget.BACKGROUND_PATIENCE);
    try (usual;
        forLargeMessage) {
      Translator translator =
          new Translator(load.groupId(), this::send, () -> forLargeMessage.atLeast(LARGE_HEAP));
      format.readItems(file, translator);
      if (translator.skippedRows() > 0) {
        database.run(tx -> LoadTable.lock(tx, load.id()).setSkippedRows(translator.skippedRows()));
      }
      StockMessage eof = translator.eof(load.options().shipNode());
      messages = eof.count();
      parcel.add(Parcel.pack(eof));
      sendParcel();
      // The last parcel cannot be staged yet, so a look at the load now would be wasted.
      workers.pause(POLL);
      awaitStaging(this::isDelivered);
    } catch (Closed _) {
      onTheWay.clear();
    }
    return load;
  }

  /**
   * Whether the load has all that the file can give it. A parked EOF counts as delivered: it waits
   * for an operator, and sending it again would only hold up the ship node's later files.
   */
  boolean isDelivered() {
    Received received = load.received();
    return received.hasAll()
        || (messages != null
            && received.eofErrorId() != null
            && received.tally().messages() >= messages);
  }

  private void send(StockMessage items) {
    workers.checkRunning();
    if (staged.get(requireNonNull(items.sequence()).intValue())) {
      return;
    }
    byte[] message = Parcel.pack(items);
    if (bytesInParcel + weight(message) > PARCEL_BYTES && !parcel.isEmpty()) {
      sendParcel();
    }
    parcel.add(message);
    bytesInParcel += weight(message);
    if (bytesInParcel <= PARCEL_BYTES && bytesOnTheWay <= WINDOW_BYTES) {
      forLargeMessage.atMost(0);
    }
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
      for (long arrived = load.received().tally().messages() - before;
          arrived > 0 && !onTheWay.isEmpty();
          arrived--) {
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
