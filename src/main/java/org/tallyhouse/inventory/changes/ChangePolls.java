package org.tallyhouse.inventory.changes;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.store.NodeQueues;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.memory.MemoryBudget;

/** Answers a reader who asks with a cursor. One who waits holds no thread and no connection. */
@Service
public class ChangePolls {
  /** Few, so that a crowd that one sale wakes leaves the connections to the tills. */
  private static final int READING_THREADS = 4;

  /** Changes, and the cursor after them. */
  public record Answer(List<StockChange> changes, String next) {}

  private record Poll(
      Caller reader,
      BooleanSupplier stillAllowed,
      Set<String> shipNodes,
      int limit,
      long deadline) {}

  private record Read(FeedPage page, String cursor) {
    Answer answer() {
      return new Answer(page.changes(), cursor);
    }
  }

  private final Database database;
  private final ChangeFeed feed;
  private final FeedCursors cursors;
  private final FeedWatch watch;
  private final MemoryBudget budget;
  private final NodeQueues readers = new NodeQueues();
  private final Executor readingThreads;
  private final Executor answeringThreads;

  @Inject
  public ChangePolls(
      Database database,
      ChangeFeed feed,
      FeedCursors cursors,
      FeedWatch watch,
      MemoryBudget budget,
      Workers workers) {
    this.database = database;
    this.feed = feed;
    this.cursors = cursors;
    this.watch = watch;
    this.budget = budget;
    this.readingThreads = workers.pool("feed-read", READING_THREADS);
    this.answeringThreads = workers.unboundedPool("feed-answer");
  }

  /**
   * The changes after a cursor. If there are none yet, the answer comes with the first, or empty
   * after the wait. It is then given on a thread of its own, which a slow client may hold.
   *
   * @param stillAllowed asked after a wait. If it no longer holds, the answer is empty.
   * @param after as {@link FeedCursors#decode} takes it
   * @param named the ship nodes that are asked for; empty for all that the reader may see
   */
  public CompletableFuture<Answer> poll(
      Caller reader,
      BooleanSupplier stillAllowed,
      @Nullable String after,
      Set<String> named,
      int limit,
      Duration wait) {
    Poll poll =
        new Poll(
            reader,
            stillAllowed,
            reader.shipNodesToRead(named),
            limit,
            System.nanoTime() + wait.toNanos());
    CompletableFuture<Answer> answer =
        answerOrWait(poll, read(poll, tx -> cursors.decode(tx, after)));
    return answer.isDone() ? answer : answer.whenCompleteAsync((_, _) -> {}, answeringThreads);
  }

  private CompletableFuture<Answer> answerOrWait(Poll poll, Read last) {
    long left = poll.deadline() - System.nanoTime();
    if (!last.page().changes().isEmpty() || left <= 0) {
      return CompletableFuture.completedFuture(last.answer());
    }
    FeedPosition position = last.page().next();
    return watch
        .await(poll.reader(), poll.shipNodes(), position.read(), Duration.ofNanos(left))
        .thenComposeAsync(
            changed ->
                changed && poll.stillAllowed().getAsBoolean()
                    ? answerOrWait(poll, readInOwnMemory(poll, position))
                    : CompletableFuture.completedFuture(last.answer()),
            readingThreads);
  }

  private Read readInOwnMemory(Poll poll, FeedPosition position) {
    MemoryBudget.Share memory =
        budget.take(
            "change feed",
            ChangeFeed.HEAP_MEGABYTES * MemoryBudget.MEGABYTE,
            Duration.ofSeconds(15));
    try (memory) {
      return read(poll, _ -> position);
    }
  }

  private Read read(Poll poll, Function<Transaction, FeedPosition> from) {
    return readers.read(
        database,
        null,
        tx -> {
          FeedPage page = feed.read(tx, from.apply(tx), poll.shipNodes(), poll.limit());
          return new Read(page, cursors.encode(tx, poll.reader(), page.next()));
        });
  }
}
