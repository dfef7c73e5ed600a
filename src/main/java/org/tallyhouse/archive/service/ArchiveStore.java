package org.tallyhouse.archive.service;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.Manifest;
import org.tallyhouse.archive.parts.PackedOrder;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.archive.service.ArchiveBatchTable.Entry;
import org.tallyhouse.archive.service.ArchiveBatchTable.NewBatch;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.Text;

/**
 * This server's own Archive Service. An order has at most one confirmed attempt. That is kept until
 * a later attempt, for the same or a higher version, has arrived completely.
 */
@Service
public final class ArchiveStore {
  private static final String PART_NAMES = "order_archive_additional_part_name";

  /** A batch, its records as text, and the reply that is made of them. */
  private static final int HEAP_PER_BYTE = 8;

  private final Set<String> partNames = new HashSet<>();

  @Inject
  public ArchiveStore(Settings settings, PartPlan plan) {
    partNames.addAll(plan.names());
    partNames.addAll(PartPlan.list(settings.text(PART_NAMES).orElse("")));
  }

  /** Stores and confirms whole orders, whose headers the transaction has locked. */
  public void store(Transaction tx, List<PackedOrder> orders) {
    Map<OrderKey, List<Entry>> known =
        ArchiveBatchTable.of(tx, orders.stream().map(order -> order.attempt().key()).toList());
    List<Entry> stale = new ArrayList<>();
    List<NewBatch> newBatches = new ArrayList<>();
    for (PackedOrder order : orders) {
      ArchiveAttempt attempt = order.attempt();
      List<Entry> before = known.getOrDefault(attempt.key(), List.of());
      requireNoBetterCopy(attempt, before);
      requireWhole(
          attempt, order.manifest(), order.batches().stream().map(RecordBatch::label).toList());
      stale.addAll(before);
      for (RecordBatch batch : order.batches()) {
        requireIntact(attempt, batch);
        newBatches.add(new NewBatch(attempt, batch, order.manifestFor(batch)));
      }
    }
    ArchiveBatchTable.delete(tx, stale);
    ArchiveBatchTable.insert(tx, newBatches);
  }

  /** Does what {@link Archive#send} asks for. */
  public void send(
      Transaction tx, ArchiveAttempt attempt, RecordBatch batch, @Nullable String manifest) {
    RecordBatch.Label label = batch.label();
    requireIntact(attempt, batch);
    if (label.part().equals(PartPlan.ORDER) == (manifest == null)) {
      throw Refusal.invalid("The manifest comes with the order part, and with no other.");
    }
    // Without the lock, one attempt could be confirmed while a later one deletes its batches.
    ArchiveBatchTable.lock(tx);
    if (ArchiveBatchTable.hasLater(tx, attempt)
        || ArchiveBatchTable.has(tx, attempt, PartPlan.ORDER, 1)
        || ArchiveBatchTable.has(tx, attempt, label.part(), label.firstRecord())) {
      throw Refusal.conflict(
          "The archive has this batch of the order " + attempt.key() + ", or a later one.");
    }
    if (manifest != null) {
      confirm(tx, attempt, label, manifest);
    } else if (label.firstRecord() == 1) {
      deleteUnfinishedAttempts(tx, attempt);
    }
    ArchiveBatchTable.insert(tx, List.of(new NewBatch(attempt, batch, manifest)));
  }

  private void confirm(
      Transaction tx, ArchiveAttempt attempt, RecordBatch.Label last, String manifest) {
    List<Entry> known = ArchiveBatchTable.of(tx, attempt.key());
    requireNoBetterCopy(attempt, known);
    requireWhole(
        attempt,
        Manifest.parse(manifest)
            .orElseThrow(() -> Refusal.invalid("The manifest fails its checksum.")),
        Stream.concat(labels(known, attempt).stream(), Stream.of(last)).toList());
    ArchiveBatchTable.delete(
        tx, known.stream().filter(entry -> !entry.attempt().equals(attempt)).toList());
  }

  private static void deleteUnfinishedAttempts(Transaction tx, ArchiveAttempt attempt) {
    List<Entry> known = ArchiveBatchTable.of(tx, attempt.key());
    requireNoBetterCopy(attempt, known);
    ArchiveAttempt confirmed = confirmed(known).map(Entry::attempt).orElse(attempt);
    ArchiveBatchTable.delete(
        tx,
        known.stream()
            .filter(entry -> !entry.attempt().equals(attempt) && !entry.attempt().equals(confirmed))
            .toList());
  }

  /** This service, read in the given transactions. */
  ArchiveReader readIn(Transactions transactions) {
    return new ArchiveReader() {
      @Override
      public Optional<Archive.Contents> contents(OrderKey key) {
        return transactions.get(tx -> ArchiveStore.this.contents(tx, key));
      }

      @Override
      public List<String> records(ArchiveAttempt attempt, String part, int first, int last) {
        return transactions.get(tx -> ArchiveStore.this.records(tx, attempt, part, first, last));
      }
    };
  }

  public Optional<Archive.Contents> contents(Transaction tx, OrderKey key) {
    List<Entry> known = ArchiveBatchTable.of(tx, key);
    return confirmed(known)
        .map(last ->
            new Archive.Contents(
                last.attempt(), requireNonNull(last.manifest()), labels(known, last.attempt())));
  }

  /** The most heap that it takes to read records of an order that this service holds. */
  public long heapFor(Transaction tx, OrderKey key) {
    return HEAP_PER_BYTE
        * ArchiveBatchTable.of(tx, key).stream().mapToLong(entry -> entry.label().bytes()).sum();
  }

  public List<String> records(
      Transaction tx, ArchiveAttempt attempt, String part, int first, int last) {
    List<String> records = new ArrayList<>();
    for (RecordBatch batch : ArchiveBatchTable.read(tx, attempt, part, first, last)) {
      int number = batch.label().firstRecord();
      for (String record : batch.records()) {
        if (number >= first && number <= last) {
          records.add(record);
        }
        number++;
      }
    }
    if (records.size() != last - first + 1) {
      throw ArchiveFailure.damaged(attempt.key(), "records of the part " + part + " are missing");
    }
    return records;
  }

  public void discard(Transaction tx, OrderKey key, long orderId, long version) {
    ArchiveBatchTable.delete(
        tx,
        ArchiveBatchTable.of(tx, key).stream()
            .filter(entry ->
                entry.attempt().orderId() == orderId && entry.attempt().version() <= version)
            .toList());
  }

  private void requireIntact(ArchiveAttempt attempt, RecordBatch batch) {
    String part = batch.label().part();
    requireKnown(part);
    if (batch.body().length > RecordBatch.MAX_BYTES) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE, "A batch of the part " + part + " is larger than 48 MB.");
    }
    if (!batch.isIntact()) {
      throw Refusal.invalid(
          "A batch of the part %s of the order %s does not match its count and checksum."
              .formatted(part, attempt.key()));
    }
  }

  private void requireKnown(String part) {
    if (!partNames.contains(part)) {
      throw Refusal.invalid(
          "The Archive Service has no part named %s. Add it to its setting %s."
              .formatted(Text.plain(part, 100), PART_NAMES));
    }
  }

  private void requireWhole(
      ArchiveAttempt attempt, Manifest manifest, List<RecordBatch.Label> batches) {
    manifest.parts().forEach(part -> requireKnown(part.name()));
    Optional<String> part = manifest.mismatch(batches);
    if (part.isPresent()) {
      throw Refusal.conflict(
          "The part %s of the order %s does not match its count and checksum."
              .formatted(part.get(), attempt.key()));
    }
  }

  private static void requireNoBetterCopy(ArchiveAttempt attempt, List<Entry> known) {
    ArchiveAttempt held = confirmed(known).map(Entry::attempt).orElse(attempt);
    if (held.orderId() != attempt.orderId()) {
      throw Refusal.conflict(
          "The archive holds an order " + attempt.key() + " from another database.");
    }
    if (held.version() > attempt.version()) {
      throw Refusal.conflict(
          "The archive holds a later version of the order " + attempt.key() + ".");
    }
  }

  private static Optional<Entry> confirmed(List<Entry> known) {
    return known.stream().filter(entry -> entry.manifest() != null).findFirst();
  }

  private static List<RecordBatch.Label> labels(List<Entry> known, ArchiveAttempt attempt) {
    return known.stream()
        .filter(entry -> entry.attempt().equals(attempt))
        .map(Entry::label)
        .toList();
  }
}
