package org.tallyhouse.platform.db;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs work in local transactions. Never start one inside another: on Derby the inner one would
 * wait for the locks of the outer.
 */
public interface Transactions {
  /**
   * Runs work in a transaction and returns its result. Work that loses a deadlock, or a race to
   * insert a key, is rolled back and run again, so it must have no effect outside the transaction.
   * Give such effects to {@link Transaction#afterCommit}.
   */
  <T extends @Nullable Object> T get(Function<Transaction, T> work);

  /** As {@link #get}, for work with no result. */
  default void run(Consumer<Transaction> work) {
    get(tx -> {
      work.accept(tx);
      return true;
    });
  }

  /** Runs all work in a transaction that is already open, for code that can do with either. */
  static Transactions within(Transaction tx) {
    return new Transactions() {
      @Override
      public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
        return work.apply(tx);
      }
    };
  }
}
