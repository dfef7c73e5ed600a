package org.tallyhouse.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.schedule.Wakeups;
import org.tallyhouse.catalog.Catalog;
import org.tallyhouse.home.Home;
import org.tallyhouse.orders.rows.OrderExport;
import org.tallyhouse.orders.rows.OrderImport;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.entities.StagingEntity;
import org.tallyhouse.staging.entities.SupplyEntity;
import org.tallyhouse.staging.importer.Importer;
import org.tallyhouse.staging.report.StagingReports;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.SentRow;
import org.tallyhouse.staging.transaction.FaultCode;
import org.tallyhouse.staging.transaction.ImportQueue;
import org.tallyhouse.staging.transaction.Ownership;
import org.tallyhouse.staging.transaction.ProcessingStatus;
import org.tallyhouse.staging.transaction.RowIntake;
import org.tallyhouse.staging.transaction.StagingRefusal;
import org.tallyhouse.staging.transaction.StagingTransactions;
import org.tallyhouse.testing.TestClock;
import org.tallyhouse.testing.TestDatabase;

/** The staging services on a real database, with an integration of their own and no server. */
final class StagingRig {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final Caller USER = new Caller("sender", Role.INTEGRATION, Set.of());

  /** Supplies need the whole inventory, and are tested in the server. */
  private static final SupplyEntity NO_STOCK = new SupplyEntity(null, null, null, null);

  final Workers workers = new Workers(Thread::new);
  final Home home = new Home(Path.of("target/rigs/staging"));
  final MemoryBudget budget = new MemoryBudget(512 * MemoryBudget.MEGABYTE, workers);
  final Wakeups wakeups = new Wakeups();
  final TestClock clock = new TestClock();
  final Database database = TestDatabase.shared();
  final Catalog catalog = new Catalog(database);
  final Entities entities;
  final ExternalSystem system;
  final StagingReports reports;
  final StagingTransactions transactions;
  final RowIntake intake;
  final Importer importer;

  /** Goes before each key, since tests share the catalog. */
  final String prefix;

  private final Ownership ownership;

  StagingRig() {
    this(null, 0);
  }

  /** Another server, of a rollout version, for the integration of a rig. */
  StagingRig(StagingRig other, long version) {
    RolloutVersion rollout = new RolloutVersion(version);
    AuditLog audit = new AuditLog(database, clock);
    entities =
        new Entities(
            catalog, new OrderImport(clock, rollout), new OrderExport(database, clock), NO_STOCK);
    ExternalSystems systems = new ExternalSystems(database, audit, entities);
    ImportQueue queue = new ImportQueue(rollout, wakeups, workers);
    prefix = other == null ? "S" + NAMES.incrementAndGet() + "-" : other.prefix;
    system =
        other == null
            ? systems.create(
                Caller.SYSTEM, new ExternalSystems.Details(prefix, null, null, null, null))
            : other.system;
    ownership = new Ownership(database, systems);
    reports = new StagingReports(database, entities);
    transactions = new StagingTransactions(database, queue, entities, audit, new Stamps(clock));
    intake = new RowIntake(database, clock, new Settings(_ -> null));
    importer = new Importer(entities, systems, queue, clock, budget, new CrashGuard(home, workers));
  }

  /** A row from "Field=value" texts, in which a # stands for the prefix. */
  SentRow row(String entity, String... fields) {
    List<SentRow.Value> values =
        Stream.of(fields)
            .map(field -> field.replace("#", prefix).split("=", 2))
            .map(parts -> new SentRow.Value(parts[0], parts.length > 1 ? parts[1] : null))
            .toList();
    return new SentRow(entity, values, List.of());
  }

  /** Articles numbered from one number up to another. */
  List<SentRow> articles(int from, int to, String name) {
    return IntStream.range(from, to)
        .mapToObj(i -> row("Article", "ArticleNo=#" + i, "Name=" + name))
        .toList();
  }

  long begin() {
    return ownership.anyTransaction(transactions.begin(USER, system, null, false));
  }

  RowIntake.Receipt set(long id, SentRow... rows) {
    return set(id, List.of(rows), null);
  }

  RowIntake.Receipt set(long id, List<SentRow> rows, String batchId) {
    StagingEntity entity = entities.named(rows.getFirst().element());
    return intake.set(USER, new Ownership.Owned(id, system), entity, rows, batchId);
  }

  ProcessingStatus commit(long id) {
    return transactions.commit(USER, id);
  }

  ProcessingStatus abort(long id) {
    return transactions.abort(USER, id);
  }

  boolean step(long id) {
    return database.get(tx -> importer.step(tx, id));
  }

  /** Commits and imports a transaction. */
  void process(long id) {
    commit(id);
    for (int steps = 0; step(id); steps++) {
      assertThat(steps).isLessThan(100);
    }
    assertThat(status(id)).isEqualTo("Processed");
  }

  /** Imports rows of one entity in a transaction of their own, and returns their results. */
  List<String> importRows(SentRow... rows) {
    long id = begin();
    set(id, rows);
    process(id);
    return results(id, rows[0].element());
  }

  String status(long id) {
    return reports.status(id).processingStatus();
  }

  Counts counts(long id) {
    return reports.status(id).entities().getFirst();
  }

  /** Each row's outcome, followed by its error, with a # for the prefix. */
  List<String> results(long id, String entity) {
    return reports.results(id, entities.named(entity).type(), false, 0, 100_000).rows().stream()
        .map(row -> row.error() == null ? row.outcome() : row.outcome() + ": " + row.error())
        .map(text -> text.replace(prefix, "#"))
        .toList();
  }

  /** The stored values of a row of the catalog; none if there is no such row. */
  Map<String, String> stored(String entity, String key) {
    return catalog
        .find(entities.named(entity).type(), prefix + key)
        .map(stored -> stored.row().named())
        .orElse(Map.of());
  }

  static void assertRefused(FaultCode code, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(StagingRefusal.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
