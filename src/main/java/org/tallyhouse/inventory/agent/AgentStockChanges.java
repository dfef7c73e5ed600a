package org.tallyhouse.inventory.agent;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.AgentService;
import org.tallyhouse.api.StockChanges;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.inventory.changes.FeedCursors;
import org.tallyhouse.inventory.changes.FeedPage;
import org.tallyhouse.inventory.changes.StockChange;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Paging;

/** Offers agents the change feed. */
@Service
public final class AgentStockChanges implements AgentService<StockChanges> {
  private final ChangeFeed feed;
  private final FeedCursors cursors;

  @Inject
  public AgentStockChanges(ChangeFeed feed, FeedCursors cursors) {
    this.feed = feed;
    this.cursors = cursors;
  }

  @Override
  public Class<StockChanges> type() {
    return StockChanges.class;
  }

  @Override
  public StockChanges open(Transaction tx, String criteriaId) {
    return new StockChanges() {
      @Override
      public String now() {
        return cursors.encode(tx, Caller.SYSTEM, feed.now(tx));
      }

      @Override
      public Batch read(@Nullable String after, int limit) {
        if (limit < 1) {
          throw new IllegalArgumentException("The limit must be at least 1");
        }
        try {
          FeedPage page =
              feed.read(tx, cursors.decode(tx, after), Set.of(), Math.min(limit, Paging.MAX_LIMIT));
          return new Batch(
              page.changes().stream().map(AgentStockChanges::view).toList(),
              cursors.encode(tx, Caller.SYSTEM, page.next()));
        } catch (Refusal e) {
          throw e.kind() == Refusal.Kind.GONE
              ? new CursorExpired(requireNonNull(e.getMessage()))
              : e;
        }
      }
    };
  }

  private static StockChanges.Change view(StockChange change) {
    return new StockChanges.Change(
        change.shipNode(),
        change.supply().key().itemId(),
        AgentStock.view(change.supply()),
        Quantities.decimal(change.held()),
        change.cause().name(),
        change.time());
  }
}
