package org.tallyhouse.archive.orders;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.tallyhouse.agents.AgentService;
import org.tallyhouse.api.OrderReader;
import org.tallyhouse.archive.exits.DomDocuments;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;

/** Reads an order whole, from its live rows or from the archive. */
@Service
@Exported
public class OrderDocuments implements AgentService<OrderReader> {
  private static final int TRIES = 20;

  private final Database database;
  private final LiveOrders live;
  private final Archives archives;

  @Inject
  public OrderDocuments(Database database, LiveOrders live, Archives archives) {
    this.database = database;
    this.live = live;
    this.archives = archives;
  }

  /** The most heap that it takes to read or restore an order. */
  public long heapFor(OrderKey key) {
    return database.get(tx ->
        live.header(tx, key)
            .map(OrderHeader::heapBytes)
            .orElseGet(() -> archives.local().heapFor(tx, key)));
  }

  public String xml(OrderKey key) {
    return read(transactions -> xml(transactions, key)).orElseThrow(key::notFound);
  }

  /** Reads in one transaction, which is quicker, unless that could mean a remote call in it. */
  <T> T read(Function<Transactions, T> reading) {
    return archives.remote().isPresent()
        ? reading.apply(database)
        : database.get(tx -> reading.apply(Transactions.within(tx)));
  }

  private Optional<String> xml(Transactions transactions, OrderKey key) {
    return readConsistently(
        transactions,
        key,
        order -> {
          if (order.archived()) {
            return archives.copyOf(transactions, order).xml();
          }
          return requireNonNull(
                  transactions.get(tx -> live.read(tx, List.of(order))).get(order.id()))
              .xml();
        });
  }

  /**
   * Reads an order without locking it, or returns nothing if there is no such order. The header is
   * compared before and after. If the order was changed, archived or restored in between, the
   * result or failure is meaningless, and the order is read again.
   */
  <T> Optional<T> readConsistently(
      Transactions transactions, OrderKey key, Function<OrderHeader, T> read) {
    Optional<OrderHeader> before = transactions.get(tx -> live.header(tx, key));
    for (int tries = 0; tries < TRIES; tries++) {
      Optional<T> result = Optional.empty();
      RuntimeException failure = null;
      try {
        result = before.map(read);
      } catch (DatabaseFailure e) {
        throw e;
      } catch (RuntimeException e) {
        failure = e;
      }
      Optional<OrderHeader> after = transactions.get(tx -> live.header(tx, key));
      if (after.equals(before)) {
        if (failure != null) {
          throw failure;
        }
        return result;
      }
      before = after;
    }
    throw new Refusal(Refusal.Kind.BUSY, "The order " + key + " keeps changing; try again.");
  }

  @Override
  public Class<OrderReader> type() {
    return OrderReader.class;
  }

  @Override
  public OrderReader open(Transaction tx, String criteriaId) {
    return (enterpriseCode, orderNo) ->
        xml(Transactions.within(tx), new OrderKey(enterpriseCode, orderNo))
            .map(DomDocuments::parse);
  }
}
