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
import org.tallyhouse.archive.parts.Attempt;
import org.tallyhouse.archive.parts.Batch;
import org.tallyhouse.archive.parts.Manifest;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.parts.Shipment;
import org.tallyhouse.archive.service.BatchTable.Arrival;
import org.tallyhouse.archive.service.BatchTable.Entry;
import org.tallyhouse.orders.OrderKey;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Settings;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.Text;

/**
 * This server's Archive Service. An order has at most one confirmed attempt, which stays until a
 * later one of the same or a higher version is whole.
 */
@Service
public final class ArchiveStore implements Archive {
  private static final String PART_NAMES = "order_archive_additional_part_name";
  private static final String TAKE_TURN = "UPDATE archive_turn SET taken = 1";

  private final Set<String> partNames = new HashSet<>();

  @Inject
  public ArchiveStore(Settings settings, PartPlan plan) {
    partNames.addAll(plan.names());
    partNames.addAll(PartPlan.list(settings.text(PART_NAMES).orElse("")));
  }

  /** Stores and confirms whole orders, whose headers the transaction has locked. */
  public void store(Transaction tx, List<Shipment> shipments) {
    Map<OrderKey, List<Entry>> known =
        BatchTable.of(tx, shipments.stream().map(shipment -> shipment.attempt().key()).toList());
    List<Entry> stale = new ArrayList<>();
    List<Arrival> arrivals = new ArrayList<>();
    for (Shipment shipment : shipments) {
      Attempt attempt = shipment.attempt();
      List<Entry> before = known.getOrDefault(attempt.key(), List.of());
      requireNoBetterCopy(attempt, before);
      requireWhole(
          attempt, shipment.manifest(), shipment.batches().stream().map(Batch::label).toList());
      stale.addAll(before);
      for (Batch batch : shipment.batches()) {
        requireSound(attempt, batch);
        arrivals.add(new Arrival(attempt, batch, shipment.manifestFor(batch)));
      }
    }
    BatchTable.delete(tx, stale);
    BatchTable.insert(tx, arrivals);
  }

  @Override
  public void send(Transaction tx, Attempt attempt, Batch batch, @Nullable String manifest) {
    Batch.Label label = batch.label();
    requireSound(attempt, batch);
    if (label.part().equals(PartPlan.ORDER) == (manifest == null)) {
      throw Refusal.invalid("The manifest comes with the order part, and with no other.");
    }
    // Without turns, an attempt could be confirmed while a later one sweeps its batches away.
    tx.update(TAKE_TURN);
    if (BatchTable.hasLater(tx, attempt)
        || BatchTable.has(tx, attempt, PartPlan.ORDER, 1)
        || BatchTable.has(tx, attempt, label.part(), label.firstRecord())) {
      throw Refusal.conflict(
          "The archive has this batch of the order " + attempt.key() + ", or a later one.");
    }
    if (manifest != null) {
      confirm(tx, attempt, label, manifest);
    } else if (label.firstRecord() == 1) {
      sweepUnfinished(tx, attempt);
    }
    BatchTable.insert(tx, List.of(new Arrival(attempt, batch, manifest)));
  }

  private void confirm(Transaction tx, Attempt attempt, Batch.Label last, String manifest) {
    List<Entry> known = BatchTable.of(tx, attempt.key());
    requireNoBetterCopy(attempt, known);
    requireWhole(
        attempt,
        Manifest.parse(manifest)
            .orElseThrow(() -> Refusal.invalid("The manifest fails its checksum.")),
        Stream.concat(labels(known, attempt).stream(), Stream.of(last)).toList());
    BatchTable.delete(
        tx, known.stream().filter(entry -> !entry.attempt().equals(attempt)).toList());
  }

  private static void sweepUnfinished(Transaction tx, Attempt attempt) {
    List<Entry> known = BatchTable.of(tx, attempt.key());
    requireNoBetterCopy(attempt, known);
    Attempt confirmed = confirmed(known).map(Entry::attempt).orElse(attempt);
    BatchTable.delete(
        tx,
        known.stream()
            .filter(entry -> !entry.attempt().equals(attempt) && !entry.attempt().equals(confirmed))
            .toList());
  }

  @Override
  public Optional<Contents> contents(Transaction tx, OrderKey key) {
    List<Entry> known = BatchTable.of(tx, key);
    return confirmed(known)
        .map(
            last ->
                new Contents(
                    last.attempt(),
                    requireNonNull(last.manifest()),
                    labels(known, last.attempt())));
  }

  @Override
  public List<String> records(Transaction tx, Attempt attempt, String part, int first, int last) {
    List<String> records = new ArrayList<>();
    for (Batch batch : BatchTable.read(tx, attempt, part, first, last)) {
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

  @Override
  public void discard(Transaction tx, OrderKey key, long orderId, long version) {
    BatchTable.delete(
        tx,
        BatchTable.of(tx, key).stream()
            .filter(
                entry ->
                    entry.attempt().orderId() == orderId && entry.attempt().version() <= version)
            .toList());
  }

  private void requireSound(Attempt attempt, Batch batch) {
    String part = batch.label().part();
    requireKnown(part);
    if (batch.body().length > Batch.MAX_BYTES) {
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

  private void requireWhole(Attempt attempt, Manifest manifest, List<Batch.Label> batches) {
    manifest.parts().forEach(part -> requireKnown(part.name()));
    Optional<String> part = manifest.mismatch(batches);
    if (part.isPresent()) {
      throw Refusal.conflict(
          "The part %s of the order %s does not match its count and checksum."
              .formatted(part.get(), attempt.key()));
    }
  }

  private static void requireNoBetterCopy(Attempt attempt, List<Entry> known) {
    Attempt held = confirmed(known).map(Entry::attempt).orElse(attempt);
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

  private static List<Batch.Label> labels(List<Entry> known, Attempt attempt) {
    return known.stream()
        .filter(entry -> entry.attempt().equals(attempt))
        .map(Entry::label)
        .toList();
  }
}
