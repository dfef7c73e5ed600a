package org.tallyhouse.staging.importer;

import java.util.Arrays;
import java.util.BitSet;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.staging.rows.KeyIndex;
import org.tallyhouse.staging.rows.SavedKeys;
import org.tallyhouse.staging.rows.StagedRowTable;

/**
 * Sorts an entity's rows so that each is imported after its parent. The order depends only on the
 * saved rows, so a server that takes over an import computes the same one.
 */
final class ParentsFirst {
  /**
   * Marks a row that names no parent. Such rows go first, because one may clear a stored parent
   * that would otherwise make a later row look like a cycle.
   */
  static final int NONE = -2;

  /** Marks a row whose parent is not among the rows of this transaction. */
  static final int ELSEWHERE = KeyIndex.ABSENT;

  private static final int UNSEEN = 0;
  private static final int ON_PATH = -1;

  private final BitSet inCycle = new BitSet();
  private final int[] order;

  /** Takes, for each row, its parent's position, {@link #NONE} or {@link #ELSEWHERE}. */
  ParentsFirst(int[] parents) {
    int[] depths = depths(parents);
    int[] next = new int[parents.length + 3];
    for (int depth : depths) {
      next[depth + 1]++;
    }
    Arrays.parallelPrefix(next, Integer::sum);
    order = new int[parents.length];
    for (int position = 0; position < parents.length; position++) {
      order[next[depths[position]]++] = position;
    }
  }

  static ParentsFirst of(StagedRowTable rows, int received, EntityField parentField) {
    SavedKeys keys = new SavedKeys();
    keys.catchUp(rows, received);
    int[] parents = new int[received];
    rows.each(
        0,
        received,
        chunk -> {
          for (int position = chunk.first(); position < chunk.end(); position++) {
            String parent = chunk.row(position).text(parentField.name());
            parents[position] = parent.isEmpty() ? NONE : keys.positionOf(parent);
          }
        });
    return new ParentsFirst(parents);
  }

  /** The stored positions of the rows at a range of indexes in import order. */
  int[] positions(int from, int to) {
    return Arrays.copyOfRange(order, from, to);
  }

  boolean isInCycle(int position) {
    return inCycle.get(position);
  }

  /**
   * Computes the depth of each row in its hierarchy, counted from 1, and marks the rows in cycles.
   * It uses no recursion, because a hierarchy can be millions of rows deep.
   */
  private int[] depths(int[] parents) {
    int[] depths = new int[parents.length];
    int[] path = new int[parents.length];
    for (int start = 0; start < parents.length; start++) {
      int length = 0;
      int top = start;
      for (; top >= 0 && depths[top] == UNSEEN; top = parents[top]) {
        depths[top] = ON_PATH;
        path[length++] = top;
      }
      while (top >= 0 && depths[top] == ON_PATH) {
        inCycle.set(path[--length]);
        depths[path[length]] = 1;
      }
      int depth = top == NONE ? 0 : top == ELSEWHERE ? 1 : depths[top];
      while (length > 0) {
        depths[path[--length]] = ++depth;
      }
    }
    return depths;
  }
}
