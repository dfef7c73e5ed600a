package org.tallyhouse.archive.parts;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.orders.document.OrderParts;

/** An order split into batches for the archive. The batch of the part "order" comes last. */
public record PackedOrder(ArchiveAttempt attempt, List<RecordBatch> batches, Manifest manifest) {
  public static PackedOrder of(
      ArchiveAttempt attempt, OrderParts stored, List<String> externalData, PartPlan plan) {
    OrderParts order = stored.regroup(plan.tables().keySet());
    PackedOrder packed =
        new PackedOrder(attempt, new ArrayList<>(), new Manifest(new ArrayList<>()));
    plan.tables()
        .forEach((table, name) -> packed.add(plan, name, table.name(), order.records(table)));
    if (!externalData.isEmpty()) {
      packed.add(plan, PartPlan.EXTERNAL_DATA, "", externalData);
    }
    packed.add(plan, PartPlan.ORDER, "", List.of(order.root()));
    return packed;
  }

  private void add(PartPlan plan, String name, String table, List<String> records) {
    List<RecordBatch> cut = plan.batches(name, records);
    batches.addAll(cut);
    manifest
        .parts()
        .add(Manifest.Part.of(name, table, cut.stream().map(RecordBatch::label).toList()));
  }

  /** The manifest if it travels with this batch, and otherwise null. */
  public @Nullable String manifestFor(RecordBatch batch) {
    return batch.label().part().equals(PartPlan.ORDER) ? manifest.text() : null;
  }

  public boolean hasExternalData() {
    return manifest.part(PartPlan.EXTERNAL_DATA).isPresent();
  }
}
