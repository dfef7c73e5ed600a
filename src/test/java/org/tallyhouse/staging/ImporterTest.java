package org.tallyhouse.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.crash.Crashes;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.FieldType;
import org.tallyhouse.platform.schema.StoredRow;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.SentRow;

@Tag("database")
class ImporterTest {
  private final StagingRig rig = new StagingRig();

  private SentRow article(String... fields) {
    return rig.row(
        "Article",
        Stream.concat(Stream.of("ArticleNo=#A", "Name=Lamp"), Stream.of(fields))
            .toArray(String[]::new));
  }

  private SentRow customer(Object number, Object parent) {
    return rig.row(
        "Customer",
        "CustomerNo=#" + number,
        "Name=x",
        "ParentCustomerNo=" + (parent.equals("") ? "" : "#" + parent));
  }

  @Test
  void omittedAndNilKeepWhileEmptyAndClearFieldsClear() {
    assertThat(
            rig.importRows(
                article(
                    "Description=Two\nlines",
                    "Price=1.234,50",
                    "Currency=eur",
                    "Gtin=0042",
                    "IsActive=Y")))
        .containsExactly("Created");
    assertThat(rig.importRows(article("Description", "Price=1234.5000", "IsActive=true")))
        .containsExactly("Unchanged");
    assertThat(rig.stored("Article", "A"))
        .containsAllEntriesOf(
            Map.of(
                "Description", "Two\nlines", "Price", "1234.5", "Currency", "EUR", "Gtin", "0042"));

    assertThat(rig.importRows(article("Description=", "Price", "ClearFields=price, IsActive")))
        .containsExactly("Updated");
    assertThat(rig.stored("Article", "A"))
        .containsOnlyKeys("ArticleNo", "Name", "Currency", "Gtin");
    assertThat(
            rig.catalog.find(CatalogEntities.ARTICLE, rig.prefix + "A").orElseThrow().changedBy())
        .isEqualTo(rig.system.name());
  }

  @Test
  void longestValuesFitTheirColumns() {
    for (EntityType type : CatalogEntities.ALL) {
      String[] fields =
          type.fields().stream()
              .filter(field -> field.references() == null)
              .map(field -> field.name() + "=" + longest(field.type()))
              .toArray(String[]::new);

      assertThat(rig.importRows(rig.row(type.name(), fields))).containsExactly("Created");
      assertThat(rig.importRows(rig.row(type.name(), fields))).containsExactly("Unchanged");
    }
  }

  private static String longest(FieldType type) {
    return switch (type.kind()) {
      case TEXT -> "語".repeat(Integer.parseInt(type.limits().replaceAll("\\D", "")));
      case DECIMAL -> "-99999999999999.9999";
      default -> "false";
    };
  }

  @Test
  void entitiesGoInDependencyOrderAndAMissingReferenceFailsItsRowAlone() {
    long id = rig.begin();
    rig.set(id, rig.row("Payment", "EnterpriseCode=E", "OrderNo=#1", "PaymentNo=1", "Amount=5"));
    rig.set(
        id,
        rig.row("OrderLine", "EnterpriseCode=E", "OrderNo=#1", "LineNo=1", "ArticleNo=#none"),
        rig.row(
            "OrderLine",
            "EnterpriseCode=E",
            "OrderNo=#1",
            "LineNo=2",
            "ArticleNo=#A",
            "Quantity=2"),
        rig.row("OrderLine", "EnterpriseCode=E", "OrderNo=#2", "LineNo=1"));
    rig.set(
        id,
        rig.row(
            "Order",
            "EnterpriseCode=E",
            "OrderNo=#1",
            "CustomerNo=#C",
            "ShipToAddressNo=#H",
            "OrderDate=1.2.2027"),
        rig.row("Order", "EnterpriseCode=E", "OrderNo=#2", "CustomerNo=#D"));
    rig.set(
        id,
        rig.row("Customer", "CustomerNo=#C", "Name=x", "AddressNo=#H"),
        rig.row("Customer", "CustomerNo=#D", "Name=x", "AddressNo=#nowhere"));
    rig.set(id, rig.row("Address", "AddressNo=#H", "City=Oslo"));
    rig.set(id, article());

    rig.process(id);

    String missing =
        "Failed: %s refers to no %s: it was never sent, or its own row was not imported.";
    assertThat(rig.results(id, "Customer"))
        .containsExactly("Created", missing.formatted("AddressNo \"#nowhere\"", "Address"));
    assertThat(rig.results(id, "Order"))
        .containsExactly("Created", missing.formatted("CustomerNo \"#D\"", "Customer"));
    assertThat(rig.results(id, "OrderLine"))
        .containsExactly(
            missing.formatted("ArticleNo \"#none\"", "Article"),
            "Created",
            "Failed: The order E/#2 does not exist.");
    assertThat(rig.results(id, "Payment")).containsExactly("Created");
    Instant begun = rig.reports.status(id).begunAt();
    assertThat(rig.entities.named("Order").export(Caller.SYSTEM, begun, null, 1000, _ -> {}).rows())
        .extracting(order -> order.row().named())
        .contains(
            Map.of(
                "EnterpriseCode",
                "E",
                "OrderNo",
                rig.prefix + "1",
                "CustomerNo",
                rig.prefix + "C",
                "ShipToAddressNo",
                rig.prefix + "H",
                "OrderDate",
                "2027-02-01T00:00:00"));
  }

  @Test
  void shuffledHierarchyOfAnyDepthIsImportedByServersInTurn() {
    List<SentRow> rows = new ArrayList<>(List.of(customer(0, "")));
    IntStream.range(1, 6000).forEach(i -> rows.add(customer(i, i - 1)));
    Collections.shuffle(rows, new Random(1));
    long id = rig.begin();
    rig.set(id, rows, null);
    rig.commit(id);

    rig.step(id);
    assertThat(rig.reports.status(id).percentComplete()).isEqualTo(83);
    new StagingRig(rig, 0).process(id);

    assertThat(rig.counts(id)).isEqualTo(new Counts("Customer", 6000, 0, 6000, 0, 0, 0));
  }

  @Test
  void cyclesFailAmongNewRowsAndThroughStoredOnes() {
    List<String> results =
        rig.importRows(
            customer("A", "B"),
            customer("B", "A"),
            customer("C", "C"),
            customer("D", "A"),
            customer("G", "F"),
            customer("F", "E"),
            customer("E", ""));

    assertThat(results.subList(0, 3)).allMatch(result -> result.contains("makes a cycle"));
    assertThat(results.get(3)).startsWith("Failed: ParentCustomerNo \"#A\" refers to no Customer");
    assertThat(results.subList(4, 7)).containsOnly("Created");
    assertThat(rig.importRows(customer("E", "G")))
        .containsExactly(
            "Failed: ParentCustomerNo \"#G\" makes a cycle: #E would be its own ancestor.");
    assertThat(rig.importRows(customer("E", "F"), customer("F", "G"), customer("G", "")))
        .containsOnly("Updated");
  }

  @Test
  void stepThatIsRolledBackLosesAndDoublesNothing() {
    long id = rig.begin();
    rig.set(id, rig.articles(0, 5500, "x"), null);
    rig.commit(id);
    rig.step(id);

    assertThatThrownBy(() ->
            rig.database.run(tx -> {
              rig.importer.step(tx, id);
              throw new IllegalStateException("killed");
            }))
        .hasMessage("killed");
    assertThat(rig.status(id)).isEqualTo("Processing");
    new StagingRig(rig, 0).process(id);

    assertThat(rig.counts(id)).isEqualTo(new Counts("Article", 5500, 0, 5500, 0, 0, 0));
  }

  @Test
  void laterCommitWaitsUntilTheEarlierIsDoneOrStopped() {
    long later = rig.begin();
    long earlier = rig.begin();
    rig.set(earlier, article());
    rig.commit(earlier);
    rig.commit(later);

    assertThat(rig.step(later)).isFalse();
    assertThat(rig.status(later)).isEqualTo("Committed");
    rig.transactions.stop(Caller.SYSTEM, earlier);
    rig.process(later);

    assertThat(rig.status(earlier)).isEqualTo("Failed");
    assertThat(rig.results(earlier, "Article")).containsExactly("Discarded");
  }

  @Test
  void exportThatIsPagedDuringImportsMissesNoChange() {
    Instant start = Instant.now();
    List<CompletableFuture<Void>> writers = new ArrayList<>();
    for (int writer = 0; writer < 3; writer++) {
      StagingRig other = new StagingRig();
      Random random = new Random(writer);
      Runnable writes =
          () -> {
            for (int round = 0; round < 8; round++) {
              int from = random.nextInt(150);
              other.importRows(
                  rig.articles(from, from + 50, other.prefix + round).toArray(SentRow[]::new));
            }
          };
      writers.add(CompletableFuture.runAsync(writes, run -> new Thread(run).start()));
    }

    Map<String, String> mirror = new HashMap<>();
    String cursor = null;
    for (boolean isDone = false; !isDone; ) {
      boolean isQuiet = writers.stream().allMatch(CompletableFuture::isDone);
      ExportPage page = rig.catalog.changes(CatalogEntities.ARTICLE, start, cursor, 17);
      page.rows().forEach(stored -> mirror.put(stored.row().key(), stored.row().text("Name")));
      cursor = page.cursor();
      isDone = isQuiet && !page.hasMore();
    }

    writers.forEach(CompletableFuture::join);
    Map<String, String> truth = new HashMap<>();
    Paging.forEach(
        paging -> rig.catalog.list(CatalogEntities.ARTICLE, rig.prefix, null, paging),
        stored -> truth.put(stored.row().key(), stored.row().text("Name")));
    assertThat(mirror).hasSizeGreaterThan(100).isEqualTo(truth);
  }

  @Test
  void aCatalogCursorOfTheFirstReleaseStillWorks() {
    rig.importRows(rig.articles(0, 2, "Lamp").toArray(SentRow[]::new));
    StoredRow first = rig.catalog.find(CatalogEntities.ARTICLE, rig.prefix + 0).orElseThrow();
    String released = "Article-" + Micros.of(first.changedAt());

    ExportPage page = rig.catalog.changes(CatalogEntities.ARTICLE, null, released, 1);

    assertThat(page.rows())
        .extracting(stored -> stored.row().key())
        .containsExactly(rig.prefix + 1);
    for (String cursor : List.of(released, page.cursor())) {
      assertThatThrownBy(() -> rig.catalog.changes(CatalogEntities.ADDRESS, null, cursor, 1))
          .hasMessageContaining("is not the Cursor of an earlier page of this entity");
    }
  }

  @Test
  void anImportOnWhichTheServerKeepsCrashingKeepsItsPlaceUntilItIsResumed() {
    long first = rig.begin();
    long second = rig.begin();
    rig.set(first, rig.articles(0, 2, "first"), null);
    rig.set(second, rig.articles(0, 1, "second"), null);
    rig.commit(first);
    rig.commit(second);
    String guid = rig.reports.status(first).transactionGuid();
    Crashes.during(rig.home, "the import of staging transaction " + guid, "", 3);

    assertThat(List.of(rig.step(first), rig.step(first), rig.step(second))).containsOnly(false);
    assertThat(rig.reports.status(first).setAside()).isTrue();
    assertThat(rig.reports.status(first).reason()).contains("crashed 3 times");
    assertThat(rig.stored("Article", "0")).isEmpty();
    rig.transactions.resume(Caller.SYSTEM, first);
    rig.process(first);
    rig.process(second);

    assertThat(rig.stored("Article", "0")).containsEntry("Name", "second");
    assertThat(rig.stored("Article", "1")).containsEntry("Name", "first");
  }

  @Test
  void anImportThatGetsNoMemoryComesAgain() {
    long id = rig.begin();
    rig.set(id, rig.articles(0, 1, "a"), null);
    rig.commit(id);

    MemoryBudget.Share all = rig.budget.take("staging imports", Long.MAX_VALUE, Duration.ZERO);
    assertThat(rig.step(id)).isFalse();
    all.close();
    rig.process(id);

    assertThat(rig.budget.held()).isZero();
  }
}
