package org.tallyhouse.archive.orders;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.tallyhouse.archive.parts.Manifest;
import org.tallyhouse.archive.service.ArchivedCopy;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** Shows archived orders part by part: this server's own, and those that it keeps for others. */
@Service
@Exported
public class ArchivedOrders {
  /** An archived order's parts, in the order in which they were stored. */
  public record Layout(
      String enterpriseCode,
      String orderNo,
      long version,
      Instant archivedAt,
      List<PartLayout> parts) {}

  /** A part's batches; none if it has no record. */
  public record PartLayout(String name, int records, List<BatchLayout> batches) {}

  /**
   * A batch.
   *
   * @param bytes its size as serialized, before compression
   * @param checksum the CRC-32C of those bytes, in hexadecimal
   */
  public record BatchLayout(int firstRecord, int lastRecord, int bytes, String checksum) {}

  /** A record, with its number in its part. */
  public record PartRecord(int record, String xml) {}

  private final OrderDocuments documents;
  private final Archives archives;

  @Inject
  public ArchivedOrders(OrderDocuments documents, Archives archives) {

    this.documents = documents;
    this.archives = archives;
  }

  public Layout layout(OrderKey key) {
    return read(
        key,
        copy ->
            new Layout(
                key.enterpriseCode(),
                key.orderNo(),
                copy.attempt().version(),
                Micros.toInstant(copy.attempt().number()),
                copy.manifest().parts().stream().map(part -> layout(copy, part)).toList()));
  }

  public Page<PartRecord> records(OrderKey key, String partName, Paging paging) {
    int first = (int) Math.max(0, Math.min(paging.number(0, 0), Integer.MAX_VALUE / 2)) + 1;
    return read(
        key,
        copy -> {
          Manifest.Part part = copy.manifest().part(partName).orElseThrow(() -> noSuchPart(copy));
          List<PartRecord> page = new ArrayList<>();
          copy.records(part, first, paging.limit())
              .forEach(xml -> page.add(new PartRecord(first + page.size(), xml)));
          if (first + page.size() <= part.records()) {
            // A placeholder shows that a page follows. Reading the record could unpack another
            // batch.
            page.add(new PartRecord(0, ""));
          }
          return paging.page(page, record -> List.of(record.record()));
        });
  }

  private <T> T read(OrderKey key, Function<ArchivedCopy, T> reader) {
    return documents
        .read(transactions ->
            documents
                .readConsistently(
                    transactions,
                    key,
                    order ->
                        order.archived()
                            ? Optional.of(reader.apply(archives.copyOf(transactions, order)))
                            : Optional.<T>empty())
                .flatMap(own -> own)
                .or(() -> archives.heldHere(transactions, key).map(reader)))
        .orElseThrow(() -> Refusal.notFound("The order " + key + " is not archived."));
  }

  private static PartLayout layout(ArchivedCopy copy, Manifest.Part part) {
    return new PartLayout(
        part.name(),
        part.records(),
        copy.batches(part).stream()
            .map(batch ->
                new BatchLayout(
                    batch.firstRecord(),
                    batch.lastRecord(),
                    batch.bytes(),
                    "%08x".formatted(batch.checksum())))
            .toList());
  }

  private static Refusal noSuchPart(ArchivedCopy copy) {
    List<String> names = copy.manifest().parts().stream().map(Manifest.Part::name).toList();
    return Refusal.notFound(
        "The order " + copy.attempt().key() + " has only the parts " + names + ".");
  }
}
