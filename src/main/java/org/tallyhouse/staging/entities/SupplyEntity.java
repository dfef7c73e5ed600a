package org.tallyhouse.staging.entities;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.changes.StockExport;
import org.tallyhouse.inventory.intake.receive.ServiceLoads;
import org.tallyhouse.inventory.load.view.LoadContents;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.StoredRow;

/** Stock, which is imported through the same sync as a warehouse's file. */
@Service
public class SupplyEntity implements StagingEntity {

  private final List<ImportPass> passes;
  private final ServiceLoads serviceLoads;
  private final StockExport export;

  @Inject
  public SupplyEntity(
      ServiceLoads serviceLoads, Loads loads, LoadContents contents, StockExport export) {
    this.passes =
        List.of(
            new SupplyHandover(serviceLoads), new SupplyOutcomes(serviceLoads, loads, contents));
    this.serviceLoads = serviceLoads;
    this.export = export;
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
    StockExport.Part part = export.next(caller, changedSince, cursor, take);
    List<StoredRow> rows =
        part.rows().stream()
            .map(row ->
                new StoredRow(SupplyRows.row(row.shipNode(), row.supply()), row.changedAt(), null))
            .toList();
    return new ExportPage(rows, part.cursor(), part.hasMore());
  }

  @Override
  public Optional<String> stop(Transaction tx, long transactionId, Caller by) {
    String reason = "The import of its staging transaction was stopped by " + by.name() + ".";
    List<String> appliedAt = new ArrayList<>();
    for (NodeLoad load : NodeLoadTable.of(tx, transactionId).values()) {
      if (!tx.getWithOwnEntities(() -> serviceLoads.withdraw(tx, load.groupId(), reason, by))) {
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
