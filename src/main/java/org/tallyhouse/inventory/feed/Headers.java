package org.tallyhouse.inventory.feed;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.ShipNode;
import org.tallyhouse.inventory.ShipNodes;
import org.tallyhouse.inventory.TimeLimits;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.Terms;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;

/** Takes what a header says into its load, and dates the load. */
@Service
public class Headers {
  private final TimeLimits limits;

  @Inject
  public Headers(TimeLimits limits) {
    this.limits = limits;
  }

  /**
   * Takes a header over, or changes nothing and returns what is wrong with it.
   *
   * @param wins whether it is an EOF's, whose values replace those of the messages
   */
  public List<Problem> take(Transaction tx, Load load, Header header, boolean wins) {
    Terms terms = load.terms();
    List<Problem> problems = terms.conflicts(header, !wins && load.intake().eof() == null);
    String shipNode = terms.shipNode() != null ? terms.shipNode() : header.shipNode();
    Dates.Written written = wins || !terms.hasGivenSnapshot() ? header.snapshotTime() : null;
    if (problems.isEmpty() && written != null) {
      try {
        terms.setSnapshot(limits.accept(written.at(zone(tx, shipNode, written))), false);
      } catch (BadValue e) {
        problems.add(Problem.of(null, Header.SNAPSHOT_TIME, written.toString(), e, null));
      }
    }
    if (problems.isEmpty()) {
      terms.adopt(header, wins);
      if (terms.snapshotAt() == null && shipNode != null) {
        Duration lag = ShipNodes.find(tx, shipNode).map(ShipNode::countLag).orElse(Duration.ZERO);
        terms.setSnapshot(load.receivedAt().minus(lag), true);
      }
    }
    return problems;
  }

  private ZoneId zone(Transaction tx, @Nullable String shipNode, Dates.Written written) {
    if (shipNode == null && written.offset() == null) {
      throw new BadValue("has no offset, and no ShipNode is known yet whose zone it could be in");
    }
    return limits.zone(shipNode == null ? Optional.empty() : ShipNodes.find(tx, shipNode));
  }
}
