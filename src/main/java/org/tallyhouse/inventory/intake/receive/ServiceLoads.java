package org.tallyhouse.inventory.intake.receive;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.format.MessageReader;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.NewerCounts;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * Lets another feature hand over a partial load that is to be applied, within its own transactions.
 */
@Service
@Exported
public class ServiceLoads {
  private static final XMLOutputFactory XML = XMLOutputFactory.newDefaultFactory();

  /**
   * What all messages of a load have in common.
   *
   * @param begunAt when it began to arrive, which dates it if it has no snapshot time
   * @param completeItems whether the load covers all supplies of each item that it lists
   */
  public record Group(
      String groupId,
      String shipNode,
      Instant begunAt,
      @Nullable Instant snapshotTime,
      boolean completeItems,
      String sentBy) {}

  private final LoadInventoryMismatch mismatch;
  private final LoadDecisions decisions;
  private final Stamps stamps;

  @Inject
  public ServiceLoads(LoadInventoryMismatch mismatch, LoadDecisions decisions, Stamps stamps) {
    this.mismatch = mismatch;
    this.decisions = decisions;
    this.stamps = stamps;
  }

  /** Why no load can have a ship node, if none can. */
  public Optional<String> refuses(Transaction tx, String shipNode) {
    return ShipNodeTable.misspelling(tx, shipNode).map(Problem::cause);
  }

  /** Those of an applied load's supplies whose quantity a newer count has replaced. */
  public Set<SupplyKey> overtaken(Transaction tx, String groupId, List<Supply> listed) {
    Load load = LoadTable.find(tx, groupId).orElseThrow();
    ShipNode node = ShipNodeTable.find(tx, requireNonNull(load.options().shipNode())).orElseThrow();
    return NewerCounts.overtaken(tx, node, load.countTime(), listed);
  }

  /** Stages up to a few thousand supplies as the message of a number. A repeat changes nothing. */
  public void stage(Transaction tx, Group group, long sequence, List<Supply> supplies) {
    send(tx, group, "Items", Header.SEQUENCE, sequence, supplies);
  }

  /** Ends the load, which is synced after the commit. {@link Loads#find} tells how that went. */
  public void end(Transaction tx, Group group, long messageCount) {
    send(tx, group, "EOF", Header.COUNT, messageCount, List.of());
  }

  /**
   * Makes sure that a load never changes stock. Returns false if it is too late for that, because
   * the load has been applied or is being applied.
   */
  public boolean withdraw(Transaction tx, String groupId, String reason, Caller by) {
    Load load = LoadTable.lock(tx, groupId).orElse(null);
    if (load == null) {
      return true;
    }
    if (load.progress().isInForce()) {
      return false;
    }
    if (load.state() == LoadState.SYNCING) {
      // A sync may be working on it, and only that sync can end it safely.
      load.progress().withdraw(reason);
    } else if (!load.state().isFinal()) {
      load.setDecidedBy(by.name());
      decisions.abandon(tx, load, LoadState.CANCELLED, reason, by);
    }
    return true;
  }

  /** The messages are XML like any other, so that an operator can mend one that is parked. */
  private void send(
      Transaction tx,
      Group group,
      String root,
      String numberName,
      long number,
      List<Supply> supplies) {
    if (LoadTable.lock(tx, group.groupId()).filter(load -> load.state().isVoid()).isPresent()) {
      // An operator has cancelled the load, so the rest of it is not wanted as errors either.
      return;
    }
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XML.createXMLStreamWriter(text);
      xml.writeStartElement(root);
      xml.writeAttribute(Header.GROUP_ID, group.groupId());
      xml.writeAttribute(numberName, Long.toString(number));
      xml.writeAttribute(Header.SHIP_NODE, group.shipNode());
      xml.writeAttribute(Header.APPLY, "Y");
      if (group.snapshotTime() != null) {
        xml.writeAttribute(Header.SNAPSHOT_TIME, group.snapshotTime().toString());
      }
      if (group.completeItems()) {
        xml.writeAttribute(Header.COMPLETE_ITEMS, "Y");
      }
      for (Supply supply : supplies) {
        write(xml, supply);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    Load.Origin origin = new Load.Origin(Load.Source.SERVICE, null, null, group.sentBy());
    mismatch.receive(
        tx,
        MessageReader.read(XmlBody.of(text.toString()), false),
        Delivery.internal(supplies.isEmpty() ? stamps.next() : group.begunAt(), origin));
  }

  private static void write(XMLStreamWriter xml, Supply supply) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement("Item");
    for (SupplyField field : SupplyField.ALL) {
      String value = supply.key().get(field);
      if (value != null) {
        xml.writeAttribute(field.xmlName(), value);
      }
    }
    xml.writeEmptyElement("Supply");
    xml.writeAttribute("Quantity", Quantities.text(supply.quantity()));
    xml.writeAttribute("AvailabilityType", supply.availability());
    xml.writeEndElement();
  }
}
