package org.tallyhouse.inventory.changes;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.packing.Packer;

/**
 * A booking time for each ship node. It divides all changes, past and future, into those up to it
 * and those after it.
 *
 * <p>One time for all nodes could not do that, because a change of one node can commit after a
 * later change of another. A node's own changes commit in the order of their booking times.
 *
 * @param times in microseconds, by the node's id. A node that is missing has 0.
 */
@Exported
public record HighWaterMarks(Map<Integer, Long> times) {
  static final HighWaterMarks NONE = new HighWaterMarks(Map.of());

  long of(int nodeId) {
    return times.getOrDefault(nodeId, 0L);
  }

  /** The nodes whose mark is later here than in the other marks. */
  List<Integer> aheadOf(HighWaterMarks other) {
    return times.keySet().stream().filter(nodeId -> of(nodeId) > other.of(nodeId)).toList();
  }

  /** These marks, each moved back to a time if it is later. */
  HighWaterMarks atMost(long time) {
    Map<Integer, Long> capped = new HashMap<>(times);
    capped.replaceAll((_, own) -> Math.min(own, time));
    return new HighWaterMarks(capped);
  }

  HighWaterMarks only(Predicate<Integer> nodes) {
    Map<Integer, Long> kept = new HashMap<>(times);
    kept.keySet().removeIf(nodes.negate());
    return new HighWaterMarks(kept);
  }

  /** The marks that must be laid over a base to give these. */
  HighWaterMarks changesTo(HighWaterMarks base) {
    Map<Integer, Long> changes = new HashMap<>();
    aheadOf(base).forEach(nodeId -> changes.put(nodeId, of(nodeId)));
    base.aheadOf(this).forEach(nodeId -> changes.put(nodeId, of(nodeId)));
    return new HighWaterMarks(changes);
  }

  HighWaterMarks over(HighWaterMarks base) {
    Map<Integer, Long> all = new HashMap<>(base.times);
    all.putAll(times);
    return new HighWaterMarks(all);
  }

  /** Writes the ids and then the times, since like values next to each other compress better. */
  void write(Packer out) {
    Map<Integer, Long> sorted = new TreeMap<>(times);
    out.number(sorted.size());
    sorted.keySet().forEach(out::number);
    sorted.values().forEach(out::number);
  }

  static HighWaterMarks read(ByteBuffer in) {
    List<Integer> nodeIds = new ArrayList<>();
    for (long left = in.getLong(); left > 0; left--) {
      nodeIds.add((int) in.getLong());
    }
    Map<Integer, Long> times = new HashMap<>();
    nodeIds.forEach(nodeId -> times.put(nodeId, in.getLong()));
    return new HighWaterMarks(times);
  }
}
