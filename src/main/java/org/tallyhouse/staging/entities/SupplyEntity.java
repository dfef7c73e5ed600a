package org.tallyhouse.staging.entities;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.receive.ServiceLoads;
import org.tallyhouse.inventory.load.view.LoadContents;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.StoredRow;

/** Stock, which is imported through the same sync as a warehouse's file. */
@Service
public class SupplyEntity implements StagingEntity {
  /** The cursor of the last page. A stock export is a snapshot, so it cannot be continued. */
  private static final String END = "end";

  private final List<ImportPass> passes;
  private final ServiceLoads serviceLoads;
  private final Supplies supplies;

  @Inject
  public SupplyEntity(
      ServiceLoads serviceLoads, Loads loads, LoadContents contents, Supplies supplies) {
    this.passes =
        List.of(
            new SupplyHandover(serviceLoads), new SupplyOutcomes(serviceLoads, loads, contents));
    this.serviceLoads = serviceLoads;
    this.supplies = supplies;
  }

  @Override
  public EntityType type() {
    return SupplyRows.TYPE;
  }

  @Override
  public int rowsPerStep() {
    return 2000;
  }

  @Override
  public List<ImportPass> passes() {
    return passes;
  }

  @Override
  public ExportPage export(
      Caller caller,
      @Nullable Instant changedSince,
      @Nullable String cursor,
      int take,
      LongConsumer reserve) {
    if (changedSince != null) {
      throw Refusal.invalid("Supply is exported as it stands; leave out ChangedSince.");
    }
    if (END.equals(cursor)) {
      throw Refusal.invalid("That was the last page of Supply; begin again with no Cursor.");
    }
    Page<StoredRow> page =
        supplies
            .list(caller, Supplies.Filter.of(null, null), Paging.of(take, cursor))
            .map(row -> new StoredRow(SupplyRows.row(row.shipNode(), row.supply()), null, null));
    return new ExportPage(page.items(), requireNonNullElse(page.next(), END), page.next() != null);
  }

  @Override
  public Optional<String> stop(Transaction tx, long transactionId, Caller by) {
    String reason = "The import of its staging transaction was stopped by " + by.name() + ".";
    List<String> appliedAt = new ArrayList<>();
    for (NodeLoad load : NodeLoadTable.of(tx, transactionId).values()) {
      if (!serviceLoads.withdraw(tx, load.groupId(), reason, by)) {
        appliedAt.add(load.shipNode());
      }
    }
    return appliedAt.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "That was too late for the supplies of these ship nodes, which are applied: "
                + String.join(", ", appliedAt)
                + ".");
  }

  @Override
  public void deleteImportState(Transaction tx, long transactionId) {
    NodeLoadTable.deleteAll(tx, transactionId);
  }

  @Override
  public Optional<String> whyForbidden(Caller caller, Row row) {
    String node = row.text(SupplyRows.SHIP_NODE);
    return node.isEmpty() || caller.mayUse(node)
        ? Optional.empty()
        : Optional.of("The user %s may not use the ship node %s.".formatted(caller.name(), node));
  }
}
