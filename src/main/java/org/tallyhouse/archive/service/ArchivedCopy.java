package org.tallyhouse.archive.service;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.Manifest;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.orders.document.OrderParts;
import org.tallyhouse.orders.store.OrderKey;

/** An order in an Archive Service. */
public final class ArchivedCopy {
  private final ArchiveReader archive;

  private final Archive.Contents contents;
  private final Manifest manifest;

  private ArchivedCopy(ArchiveReader archive, Archive.Contents contents) {
    this.archive = archive;

    this.contents = contents;
    this.manifest =
        Manifest.parse(contents.manifest())
            .orElseThrow(() ->
                ArchiveFailure.damaged(
                    contents.attempt().key(), "its manifest fails its checksum"));
  }

  static Optional<ArchivedCopy> in(ArchiveReader archive, OrderKey key) {
    return archive.contents(key).map(contents -> new ArchivedCopy(archive, contents));
  }

  public ArchiveAttempt attempt() {
    return contents.attempt();
  }

  public Manifest manifest() {
    return manifest;
  }

  public boolean isRemote() {
    return archive instanceof Archive;
  }

  /** The labels of a part's batches. Fails if one is missing or has changed. */
  public List<RecordBatch.Label> batches(Manifest.Part part) {
    if (!part.isWholeIn(contents.batches())) {
      throw ArchiveFailure.damaged(
          attempt().key(), "the part " + part.name() + " does not match its count and checksum");
    }
    return part.batchesIn(contents.batches());
  }

  /** Reads up to {@code count} records of a part, from record {@code first} on. */
  public List<String> records(Manifest.Part part, int first, int count) {
    int last = (int) Math.min(part.records(), first + (count - 1L));
    return batches(part).isEmpty() || first > last
        ? List.of()
        : archive.records(attempt(), part.name(), first, last);
  }

  /** All records of a part; none if the order has no part of that name. */
  public List<String> records(String name) {
    return manifest.part(name).map(part -> records(part, 1, part.records())).orElse(List.of());
  }

  /** The order's document, reassembled from the parts that its manifest lists. */
  public String xml() {
    Map<ChildTable, List<String>> lists = new EnumMap<>(ChildTable.class);
    for (Manifest.Part part : manifest.parts()) {
      if (!part.table().isEmpty()) {
        lists.put(ChildTable.valueOf(part.table()), records(part.name()));
      }
    }
    return new OrderParts(records(PartPlan.ORDER).getFirst(), lists).xml();
  }
}
