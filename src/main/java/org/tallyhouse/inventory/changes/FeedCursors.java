package org.tallyhouse.inventory.changes;

import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.changes.CheckpointTable.Checkpoint;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.packing.Compression;
import org.tallyhouse.platform.packing.Packer;

/**
 * Turns a {@link FeedPosition} into a cursor that fits into a URL, and back.
 *
 * <p>A position has a time for each ship node. A cursor spells out up to a hundred of them. Beyond
 * that it names a stored checkpoint, and spells out only the times that differ from it. Readers
 * share checkpoints, and need a new one only once a hundred further nodes have changed.
 */
@Service
public class FeedCursors {
  private static final int MAX_SPELLED_OUT = 100;
  private static final int MAX_BYTES = 4096;
  private static final long NO_CHECKPOINT = 0;

  private final Clock clock;
  private final ChangeFeed feed;
  private final SecureRandom ids = new SecureRandom();
  private final Cache<Long, Checkpoint> recent =
      Caffeine.newBuilder().maximumSize(32).softValues().build();

  @Inject
  public FeedCursors(ChangeFeed feed, Clock clock) {
    this.feed = feed;
    this.clock = clock;
  }

  /** A cursor that says nothing of the ship nodes that its reader may not see. */
  public String encode(Transaction tx, Caller reader, FeedPosition position) {
    Predicate<Integer> visible = feed.among(tx, reader.shipNodes());
    long epoch = FeedEpochs.current(tx);
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(
            position.pack((marks, out) -> write(tx, marks.only(visible), out.number(epoch))));
  }

  private void write(Transaction tx, HighWaterMarks marks, Packer out) {
    Checkpoint base = baseFor(tx, marks);
    marks.changesTo(base.marks()).write(out.number(base.id()));
  }

  private Checkpoint baseFor(Transaction tx, HighWaterMarks marks) {
    Instant now = clock.instant();
    if (marks.times().size() <= MAX_SPELLED_OUT) {
      return new Checkpoint(NO_CHECKPOINT, now, HighWaterMarks.NONE);
    }
    return recent.asMap().values().stream()
        .filter(stored -> stored.takenAt().plus(CheckpointTable.IN_USE).isAfter(now))
        .sorted(Comparator.comparing(Checkpoint::takenAt).reversed())
        .filter(stored -> marks.changesTo(stored.marks()).times().size() <= MAX_SPELLED_OUT)
        .findFirst()
        .orElseGet(() -> {
          Checkpoint added = new Checkpoint(ids.nextLong(1, Long.MAX_VALUE), now, marks);
          CheckpointTable.insert(tx, added);
          return remember(tx, added);
        });
  }

  /** Other readers may use it only once it is certain to be stored. */
  private Checkpoint remember(Transaction tx, Checkpoint checkpoint) {
    tx.afterCommit(() -> recent.put(checkpoint.id(), checkpoint));
    return checkpoint;
  }

  /** The position of a cursor. No cursor is the oldest change that is kept, and "now" is now. */
  public FeedPosition decode(Transaction tx, @Nullable String cursor) {
    if (cursor == null) {
      return feed.oldest(tx);
    }
    if (cursor.equalsIgnoreCase("now")) {
      return feed.now(tx);
    }
    try {
      byte[] plain = Compression.unpack(Base64.getUrlDecoder().decode(cursor), MAX_BYTES);
      return FeedPosition.unpack(plain, in -> read(tx, in));
    } catch (IOException
        | IllegalArgumentException
        | IllegalStateException
        | BufferUnderflowException _) {
      throw Refusal.invalid("That is not a cursor of the change feed. Pass on the last one whole.");
    }
  }

  private HighWaterMarks read(Transaction tx, ByteBuffer in) {
    long epoch = in.getLong();
    HighWaterMarks marks = readMarks(tx, in);
    FeedEpochs.requireOwnPast(tx, epoch, marks);
    return marks;
  }

  private HighWaterMarks readMarks(Transaction tx, ByteBuffer in) {
    long id = in.getLong();
    HighWaterMarks spelledOut = HighWaterMarks.read(in);
    if (id == NO_CHECKPOINT) {
      return spelledOut;
    }
    Checkpoint base =
        requireNonNullElseGet(
            recent.getIfPresent(id),
            () -> remember(tx, CheckpointTable.find(tx, id).orElseThrow(ChangeFeed::expired)));
    return spelledOut.over(base.marks());
  }
}
