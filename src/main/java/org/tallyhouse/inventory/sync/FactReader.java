package org.tallyhouse.inventory.sync;

import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.AppliedCount;
import org.tallyhouse.inventory.CountTime;
import org.tallyhouse.inventory.Coverage;
import org.tallyhouse.inventory.Ledger;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.SupplyTable;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.StagedMessages;
import org.tallyhouse.platform.Page;
import org.tallyhouse.platform.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;

/** Reads all that bears on a load from the database, in the order that a diff needs. */
final class FactReader {
  /** Looking up one supply costs about as much as scanning this many. */
  private static final int LOOKUP_COST = 30;

  private static final int MAX_LOOKUPS = 100_000;

  private final Database database;
  private final Workers workers;
  private final SyncJob job;
  private final Findings findings;
  private final long guardMinimum;

  /** What a small partial load lists, so that a large node need not be scanned for it. */
  private @Nullable Set<SupplyKey> lookups;

  private long possibleZeros;

  FactReader(Database database, Workers workers, Plan plan, long guardMinimum) {
    this.database = database;
    this.workers = workers;
    this.job = plan.job();
    this.findings = plan.findings();
    this.guardMinimum = guardMinimum;
    long listed = job.load().intake().tally().supplies();
    if (job.scope() == null
        && listed <= MAX_LOOKUPS
        && listed * LOOKUP_COST < job.stock().supplies()) {
      lookups = new TreeSet<>();
    }
  }

  void read(Consumer<Fact> facts) {
    readListed(facts);
    database.once(
        tx -> {
          readLater(tx, facts);
          readHeld(tx, facts);
          // After the scan: whatever adjustment the scan may have seen has been committed by now.
          Ledger.forEach(
              tx,
              job.node(),
              job.stock().lastBookedAt(),
              Ledger.END,
              booking -> facts.accept(Fact.of(Fact.Kind.RACING, Supply.none(booking.key()))));
          return true;
        });
  }

  private void readListed(Consumer<Fact> facts) {
    Load load = job.load();
    Set<String> leftAlone =
        load.intake().tally().ignored() == 0
            ? Set.of()
            : database.get(tx -> StagedMessages.ignoredItems(tx, load));
    int message = 0;
    for (String after = ""; after != null; ) {
      Page<StagedMessages.Row> page = rowsAfter(after);
      for (StagedMessages.Row row : page.items()) {
        if (row.kind() != StagedMessages.Kind.EOF) {
          findings.noteMessage(StagedMessages.sequence(row.key()));
        }
        if (row.kind() == StagedMessages.Kind.ITEMS) {
          list(row, message++, leftAlone, facts);
        }
      }
      after = page.next();
    }
  }

  private Page<StagedMessages.Row> rowsAfter(String key) {
    workers.checkRunning();
    return database.get(tx -> StagedMessages.after(tx, job.load(), key));
  }

  private void list(
      StagedMessages.Row row, int message, Set<String> leftAlone, Consumer<Fact> facts) {
    for (ItemBlock.Item item : ItemBlock.read(row.content())) {
      for (Supply supply : item.supplies()) {
        if (leftAlone.isEmpty() || !leftAlone.contains(supply.key().itemId())) {
          facts.accept(new Fact(Fact.Kind.LISTED, supply.key().id(), supply, message));
          possibleZeros += supply.quantity() <= 0 ? 1 : 0;
          if (lookups != null) {
            lookups.add(supply.key());
          }
        }
      }
    }
  }

  private void readLater(Transaction tx, Consumer<Fact> facts) {
    for (AppliedCount count : job.newer()) {
      if (count.listed() > 0) {
        Coverage.forEach(tx, count, id -> facts.accept(Fact.recounted(id)));
      }
    }
    CountTime time = job.time();
    Ledger.forEach(
        tx,
        job.node(),
        job.ledgerStart(),
        job.stock().lastBookedAt(),
        booking -> {
          if (booking.replaces(time)) {
            facts.accept(Fact.recounted(booking.key().id()));
          } else if (booking.addsTo(time) != 0) {
            facts.accept(
                Fact.of(
                    Fact.Kind.ADJUSTED, new Supply(booking.key(), booking.given(), Supply.TRACK)));
          }
        });
  }

  private void readHeld(Transaction tx, Consumer<Fact> facts) {
    Consumer<Supply> held =
        supply -> {
          workers.checkRunning();
          facts.accept(Fact.of(Fact.Kind.HELD, supply));
        };
    // With many zeros, the guard needs to know how much of the node they are.
    if (lookups != null && possibleZeros < guardMinimum) {
      lookups.forEach(key -> SupplyTable.find(tx, job.node(), key).ifPresent(held));
    } else {
      SupplyTable.scan(tx, job.node(), held);
    }
  }
}
