package org.tallyhouse.inventory.load.view;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.load.difference.Histogram;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/**
 * Lists a load's differences, largest first. Each chunk's row has the size of its largest
 * difference, so only the chunks that can contribute to a page are opened.
 */
@Service
@Exported
public class LargestDifferences {
  /** A place in the list, which is also its cursor. */
  private record Rank(long size, long chunk, long index) implements Comparable<Rank> {
    private static final Comparator<Rank> ORDER =
        Comparator.comparingLong(Rank::size)
            .reversed()
            .thenComparingLong(Rank::chunk)
            .thenComparingLong(Rank::index);

    @Override
    public int compareTo(Rank other) {
      return ORDER.compare(this, other);
    }
  }

  private final Database database;

  @Inject
  public LargestDifferences(Database database) {
    this.database = database;
  }

  public Histogram histogram(Caller caller, String groupId) {
    return database.get(tx -> Loads.visible(tx, caller, groupId)).progress().histogram();
  }

  /** The differences of the items whose id starts with a text. */
  public Page<Difference> list(Caller caller, String groupId, String itemPrefix, Paging paging) {
    Map<Rank, Difference> found =
        database.get(tx -> find(tx, Loads.visible(tx, caller, groupId).id(), itemPrefix, paging));
    return paging
        .page(List.copyOf(found.keySet()), rank -> List.of(rank.size(), rank.chunk(), rank.index()))
        .map(rank -> requireNonNull(found.get(rank)));
  }

  private static Map<Rank, Difference> find(
      Transaction tx, long loadId, String itemPrefix, Paging paging) {
    Rank after =
        new Rank(paging.number(0, Long.MAX_VALUE), paging.number(1, 0), paging.number(2, 0));
    TreeMap<Rank, Difference> found = new TreeMap<>();
    Predicate<Rank> fits =
        rank -> found.size() < paging.fetch() || rank.compareTo(found.lastKey()) < 0;
    for (DifferenceTable.Sized chunk : DifferenceTable.largestFirst(tx, loadId, itemPrefix)) {
      if (!fits.test(new Rank(chunk.largest(), chunk.number(), 0))) {
        break;
      }
      List<Difference> differences = DifferenceTable.read(tx, loadId, chunk.number());
      for (int i = 0; i < differences.size(); i++) {
        Difference difference = differences.get(i);
        Rank rank = new Rank(difference.size(), chunk.number(), i);
        if (rank.compareTo(after) > 0
            && fits.test(rank)
            && difference.key().itemId().startsWith(itemPrefix)) {
          found.put(rank, difference);
          if (found.size() > paging.fetch()) {
            found.pollLastEntry();
          }
        }
      }
    }
    return found;
  }
}
