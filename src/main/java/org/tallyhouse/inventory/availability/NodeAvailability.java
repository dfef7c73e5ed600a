package org.tallyhouse.inventory.availability;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Exported;

/** Adds up the supplies of one {@link ItemUnit} at one ship node. */
@Exported
public final class NodeAvailability {
  private final ShipNode node;
  private long onHand;
  private long incoming;
  private @Nullable String eta;
  private boolean infinite;

  public NodeAvailability(ShipNode node) {
    this.node = node;
  }

  public void add(Supply supply, AvailabilityRule rule) {
    if (rule.isSellable(supply.key())) {
      onHand = Math.addExact(onHand, supply.quantity());
      infinite |= supply.availability().equals(Supply.INFINITE);
    } else if (rule.isIncoming(supply.key())) {
      incoming = Math.addExact(incoming, supply.quantity());
      String due = supply.key().get(SupplyField.ETA);
      if (due != null && supply.quantity() > 0 && (eta == null || due.compareTo(eta) < 0)) {
        eta = due;
      }
    }
  }

  public String shipNode() {
    return node.name();
  }

  /** What is on hand beyond the safety stock, in ten-thousandths. It can be negative. */
  public long surplus() {
    return onHand - node.safetyStock();
  }

  public BigDecimal available() {
    return Quantities.decimal(Math.max(0, surplus()));
  }

  public BigDecimal incoming() {
    return Quantities.decimal(Math.max(0, incoming));
  }

  /** The earliest ETA of what is incoming, as an ISO date. */
  public @Nullable String eta() {
    return incoming > 0 ? eta : null;
  }

  /** Whether a sellable supply is INFINITE, so that the quantity sets no limit. */
  public boolean infinite() {
    return infinite;
  }
}
