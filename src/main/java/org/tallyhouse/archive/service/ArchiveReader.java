package org.tallyhouse.archive.service;

import java.util.List;
import java.util.Optional;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.orders.store.OrderKey;

/** Reads what an Archive Service holds. */
public interface ArchiveReader {
  Optional<Archive.Contents> contents(OrderKey key);

  /** Reads a range of a part's records, and verifies the checksum of each batch that it reads. */
  List<String> records(ArchiveAttempt attempt, String part, int first, int last);
}
