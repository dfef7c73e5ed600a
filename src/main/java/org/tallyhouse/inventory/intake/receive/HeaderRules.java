package org.tallyhouse.inventory.intake.receive;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.users.Senders;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadOptions;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.timerule.FastClocks;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;

/**
 * Merges the headers of a load's messages into its options, and decides when the load counts as
 * taken.
 */
@Service
public class HeaderRules {
  private final TimeLimits limits;
  private final Stamps stamps;

  @Inject
  public HeaderRules(TimeLimits limits, Stamps stamps) {
    this.limits = limits;
    this.stamps = stamps;
  }

  /**
   * Merges a header into a load. If anything is wrong with it, that is returned and nothing
   * changes.
   *
   * @param isEof whether it is an EOF's, whose values replace those of the messages
   */
  public List<Problem> merge(Transaction tx, Load load, Header header, boolean isEof) {
    LoadOptions options = load.options();
    List<Problem> problems = options.conflicts(header, !isEof && load.received().eof() == null);
    String shipNode = options.shipNode() != null ? options.shipNode() : header.shipNode();
    Optional<Problem> forbidden = forbidden(tx, load, shipNode);
    if (forbidden.isPresent()) {
      return List.of(forbidden.get());
    }
    if (options.shipNode() == null && shipNode != null) {
      ShipNodeTable.misspelling(tx, shipNode).ifPresent(problems::add);
    }
    if (problems.isEmpty()) {
      date(tx, load, shipNode, header, isEof).ifPresent(problems::add);
    }
    if (problems.isEmpty()) {
      options.adopt(header, isEof);
      if (options.snapshotAt() == null && shipNode != null) {
        options.setSnapshot(assumedTime(tx, load, shipNode), true);
      }
    }
    return problems;
  }

  /**
   * Why a message's sender may not count a ship node, if they may not. A broker cannot check that,
   * as the receiver of an upload or a SOAP call does, because it does not read the message.
   */
  private static Optional<Problem> forbidden(Transaction tx, Load load, @Nullable String shipNode) {
    String sender = load.origin().sentBy();
    return load.origin().source() != Load.Source.JMS || sender == null || shipNode == null
        ? Optional.empty()
        : Senders.refusal(tx, sender, shipNode).map(Problem::of);
  }

  /** Dates a load by its header's SnapshotTime, or else by its PublishedTime. */
  private Optional<Problem> date(
      Transaction tx, Load load, @Nullable String shipNode, Header header, boolean isEof) {
    boolean undated = !load.options().hasGivenSnapshot();
    Dates.Written snapshot = header.snapshotTime();
    Dates.Written published = header.publishedTime();
    try {
      if (snapshot != null && (isEof || undated)) {
        load.options().setSnapshot(snapshotTime(tx, load, shipNode, snapshot), false);
      } else if (published != null && undated) {
        Instant latest = latestMoment(published, zone(tx, shipNode, published));
        Instant assumed =
            requireNonNullElseGet(
                load.options().snapshotAt(), () -> assumedTime(tx, load, shipNode));
        if (latest.isBefore(assumed)) {
          // The count may be much older than its export, so the guard still takes it as undated.
          load.options().setSnapshot(limits.check(latest), true);
        }
      }
      return Optional.empty();
    } catch (BadValue e) {
      String name = snapshot != null ? Header.SNAPSHOT_TIME : Header.PUBLISHED_TIME;
      return Optional.of(
          Problem.of(null, name, String.valueOf(snapshot != null ? snapshot : published), e, null));
    }
  }

  private Instant snapshotTime(
      Transaction tx, Load load, @Nullable String shipNode, Dates.Written written) {
    Instant time = limits.check(written.at(zone(tx, shipNode, written)));
    // A JMS sender may take its count while it sends, and put the time on the EOF.
    Instant arrival = load.origin().source() == Load.Source.JMS ? stamps.next() : load.receivedAt();
    return FastClocks.ofLoad(tx, requireNonNullElse(shipNode, ""), time, arrival);
  }

  /** A date with no time of day can mean the end of that day. */
  private static Instant latestMoment(Dates.Written written, ZoneId zone) {
    return written.time() != null
        ? written.at(zone)
        : new Dates.Written(written.date().plusDays(1), null, written.offset()).at(zone);
  }

  /**
   * When a load with no time of its own counts as taken: at its arrival, less its ship node's count
   * lag. The lag does not apply to a load that another feature hands over.
   */
  private static Instant assumedTime(Transaction tx, Load load, @Nullable String shipNode) {
    Optional<ShipNode> node =
        load.origin().source() == Load.Source.SERVICE ? Optional.empty() : find(tx, shipNode);
    return load.receivedAt().minus(node.map(ShipNode::countLag).orElse(Duration.ZERO));
  }

  private ZoneId zone(Transaction tx, @Nullable String shipNode, Dates.Written written) {
    if (shipNode == null && written.offset() == null) {
      throw new BadValue("has no offset, and no ShipNode is known yet whose zone it could be in");
    }
    return limits.zone(find(tx, shipNode));
  }

  private static Optional<ShipNode> find(Transaction tx, @Nullable String shipNode) {
    return shipNode == null ? Optional.empty() : ShipNodeTable.find(tx, shipNode);
  }
}
