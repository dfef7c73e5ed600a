package org.tallyhouse.staging;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.schedule.Wakeups;
import org.tallyhouse.catalog.Catalog;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.orders.rows.OrderExport;
import org.tallyhouse.orders.rows.OrderImport;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.entities.SupplyEntity;
import org.tallyhouse.staging.importer.Importer;
import org.tallyhouse.staging.report.StagingReports;
import org.tallyhouse.staging.rows.SentRow;
import org.tallyhouse.staging.transaction.ImportQueue;
import org.tallyhouse.staging.transaction.Ownership;
import org.tallyhouse.staging.transaction.RowIntake;
import org.tallyhouse.staging.transaction.StagingTransactions;

/** An integration that sends stock to an {@link InventoryRig} in staging transactions. */
public final class StagedStock {
  private static final Caller USER = new Caller("sender", Role.INTEGRATION, Set.of());

  private final InventoryRig rig;
  private final SupplyEntity supply;
  private final ExternalSystem system;
  private final Ownership ownership;
  private final StagingReports reports;
  private final StagingTransactions transactions;
  private final RowIntake intake;
  private final Importer importer;

  public StagedStock(InventoryRig rig) {
    this.rig = rig;
    Database database = rig.database;
    RolloutVersion rollout = new RolloutVersion(0);
    AuditLog audit = new AuditLog(database, rig.clock);
    supply = new SupplyEntity(rig.serviceLoads, rig.loads, rig.contents, rig.export);
    Entities entities =
        new Entities(
            new Catalog(database),
            new OrderImport(rig.clock, rollout),
            new OrderExport(database, rig.clock),
            supply);
    ExternalSystems systems = new ExternalSystems(database, audit, entities);
    ImportQueue queue = new ImportQueue(rollout, new Wakeups(), new Workers(Thread::new));
    system =
        systems.create(
            Caller.SYSTEM,
            new ExternalSystems.Details(InventoryRig.unique("ERP"), null, null, null, null));
    ownership = new Ownership(database, systems);
    reports = new StagingReports(database, entities);
    transactions = new StagingTransactions(database, queue, entities, audit, rig.stamps);
    intake = new RowIntake(database, rig.clock, new Settings(_ -> null));
    importer = new Importer(entities, systems, queue, rig.clock, rig.budget, rig.crashes);
  }

  /** Imports the supply rows of one ship node, and returns their load once it rests. */
  public LoadView count(Instant time, boolean completeItems, List<Map<String, String>> rows) {
    String guid = transactions.begin(USER, system, time, completeItems);
    long id = ownership.anyTransaction(guid);
    List<SentRow> sent = rows.stream().map(StagedStock::row).toList();
    intake.set(USER, new Ownership.Owned(id, system), supply, sent, null);
    transactions.commit(USER, id);
    InventoryRig.soon()
        .until(() -> {
          rig.database.get(tx -> importer.step(tx, id));
          return reports.status(id).processingStatus().equals("Processed");
        });
    return rig.settled("STG-" + guid + "-1");
  }

  private static SentRow row(Map<String, String> fields) {
    return new SentRow(
        "Supply",
        fields.entrySet().stream()
            .map(field -> new SentRow.Value(field.getKey(), field.getValue()))
            .toList(),
        List.of());
  }
}
