package org.tallyhouse.staging.importer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;
import org.tallyhouse.staging.rows.Chunk;
import org.tallyhouse.staging.rows.StagedRowTable;

/** The rows that one import step works on, read from their chunks, and their new results. */
final class PendingRows {
  private final StagedRowTable staged;
  private final Map<Integer, Row> rows = new LinkedHashMap<>();

  /** The results of each chunk that was read, by the position of the chunk's first row. */
  private final TreeMap<Integer, List<RowResult>> results = new TreeMap<>();

  private final Set<Integer> changedChunks = new TreeSet<>();
  private final List<RowResult> settled = new ArrayList<>();

  PendingRows(StagedRowTable staged, int[] positions) {
    this.staged = staged;
    Map<Integer, Row> pending = new HashMap<>();
    Chunk chunk = null;
    for (int position : IntStream.of(positions).sorted().toArray()) {
      if (chunk == null || position >= chunk.end()) {
        chunk = staged.at(position);
        results.put(chunk.first(), new ArrayList<>(chunk.results()));
      }
      if (chunk.result(position).outcome() == RowOutcome.PENDING) {
        pending.put(position, chunk.row(position));
      }
    }
    for (int position : positions) {
      Row row = pending.get(position);
      if (row != null) {
        rows.put(position, row);
      }
    }
  }

  /** Passes the wanted rows that are still pending to a function, and records its results. */
  void decide(IntPredicate wanted, Function<List<Row>, List<RowResult>> decider) {
    List<Integer> positions = rows.keySet().stream().filter(wanted::test).toList();
    if (positions.isEmpty()) {
      return;
    }
    List<RowResult> decided = decider.apply(positions.stream().map(rows::get).toList());
    for (int i = 0; i < positions.size(); i++) {
      if (decided.get(i).outcome() != RowOutcome.PENDING) {
        settle(positions.get(i), decided.get(i));
      }
    }
  }

  /** Stores the new results, and returns them. */
  List<RowResult> save() {
    changedChunks.forEach(first -> staged.setResults(first, requireNonNull(results.get(first))));
    return settled;
  }

  private void settle(int position, RowResult result) {
    Map.Entry<Integer, List<RowResult>> chunk = requireNonNull(results.floorEntry(position));
    chunk.getValue().set(position - chunk.getKey(), result);
    changedChunks.add(chunk.getKey());
    settled.add(result);
    rows.remove(position);
  }
}
