package org.tallyhouse.staging.entities;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.receive.ServiceLoads;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.view.LoadContents;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.staging.rows.KeyIndex;

/** The second pass over supply rows, which waits for their loads and reads off the results. */
final class SupplyOutcomes implements ImportPass {
  private static final int CREATED = 0;
  private static final int UPDATED = 1;
  private static final RowResult UNCHANGED = RowResult.of(RowOutcome.UNCHANGED);
  private static final RowResult OVERTAKEN =
      RowResult.failed("A newer count covers this supply, so its quantity was not taken.");

  /**
   * What the stock loads of a transaction did.
   *
   * @param differences CREATED or UPDATED for each supply that changed, by ship node and supply key
   * @param defaultResults for each ship node, the result of the rows that made no difference
   */
  private record LoadResults(KeyIndex differences, Map<String, RowResult> defaultResults) {}

  private final ServiceLoads serviceLoads;
  private final Loads loads;
  private final LoadContents contents;
  private final Cache<String, LoadResults> loadResults =
      Caffeine.newBuilder().maximumSize(32).softValues().build();

  SupplyOutcomes(ServiceLoads serviceLoads, Loads loads, LoadContents contents) {
    this.serviceLoads = serviceLoads;
    this.loads = loads;
    this.contents = contents;
  }

  @Override
  public Optional<Wait> waitsFor(Transaction tx, ImportContext context) {
    return NodeLoadTable.of(tx, context.transactionId()).values().stream()
        .flatMap(load -> tx.getWithOwnEntities(() -> loads.find(tx, load.groupId())).stream())
        .filter(load -> !load.state().isFinal())
        .map(load -> new Wait(describe(load), load.state() != LoadState.SYNCING || load.setAside()))
        .min(Comparator.comparing(Wait::needsOperator));
  }

  @Override
  public List<RowResult> apply(Transaction tx, ImportContext context, List<Row> rows) {
    LoadResults found = loadResults.get(context.guid(), _ -> read(tx, context));
    Map<String, List<Supply>> unchanged =
        rows.stream()
            .filter(row -> result(found, row).equals(UNCHANGED))
            .collect(
                Collectors.groupingBy(
                    row -> row.text(SupplyRows.SHIP_NODE),
                    Collectors.mapping(SupplyRows::supply, Collectors.toList())));
    Map<String, NodeLoad> nodeLoads = NodeLoadTable.of(tx, context.transactionId());
    Set<String> overtaken = new HashSet<>();
    unchanged.forEach((node, supplies) ->
        tx.getWithOwnEntities(() ->
                serviceLoads.overtaken(tx, requireNonNull(nodeLoads.get(node)).groupId(), supplies))
            .forEach(key -> overtaken.add(key(node, key))));
    return rows.stream()
        .map(row ->
            overtaken.contains(key(row.text(SupplyRows.SHIP_NODE), SupplyRows.key(row)))
                ? OVERTAKEN
                : result(found, row))
        .toList();
  }

  @Override
  public void end(Transaction tx, ImportContext context) {
    loadResults.invalidate(context.guid());
  }

  private static RowResult result(LoadResults found, Row row) {
    String node = row.text(SupplyRows.SHIP_NODE);
    return switch (found.differences().get(key(node, SupplyRows.key(row)))) {
      case CREATED -> RowResult.of(RowOutcome.CREATED);
      case UPDATED -> RowResult.of(RowOutcome.UPDATED);
      default -> requireNonNull(found.defaultResults().get(node));
    };
  }

  private LoadResults read(Transaction tx, ImportContext context) {
    LoadResults found = new LoadResults(new KeyIndex(), new HashMap<>());
    for (NodeLoad load : NodeLoadTable.of(tx, context.transactionId()).values()) {
      tx.withOwnEntities(() -> add(tx, load, found));
    }
    return found;
  }

  private void add(Transaction tx, NodeLoad load, LoadResults found) {
    Optional<LoadView> view = loads.find(tx, load.groupId());
    if (view.filter(its -> its.state() == LoadState.APPLIED).isPresent()) {
      Paging.forEach(
          paging -> contents.differences(tx, Caller.SYSTEM, load.groupId(), paging),
          row -> {
            Difference difference = row.difference();
            found
                .differences()
                .put(
                    key(load.shipNode(), difference.key()),
                    difference.stored() ? UPDATED : CREATED);
          });
    }
    found
        .defaultResults()
        .put(
            load.shipNode(),
            view.map(SupplyOutcomes::withNoDifference)
                .orElse(RowResult.failed("The load " + load.groupId() + " is no longer kept.")));
  }

  private static RowResult withNoDifference(LoadView load) {
    if (load.state() != LoadState.APPLIED) {
      return RowResult.failed(describe(load));
    }
    return load.ignoredMessages() == 0
        ? UNCHANGED
        : RowResult.failed(
            "An operator ignored a message of the load %s, which may have held this row."
                .formatted(load.groupId()));
  }

  private static String describe(LoadView load) {
    String reason = load.reason() == null ? "" : " " + Text.plain(load.reason(), 500);
    return "The load %s is %s.%s".formatted(load.groupId(), load.state(), reason);
  }

  private static String key(String shipNode, SupplyKey key) {
    return shipNode + "\n" + new String(key.bytes(), UTF_8);
  }
}
