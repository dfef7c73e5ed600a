package org.tallyhouse.inventory.intake.format;

/** Whether a file in the drop folder is all there. */
public enum FileEnd {
  WHOLE,
  /** It has no end mark, so only a rest can show that it is whole. */
  UNMARKED,

  /**
   * It has no end mark, and its last line has no line break. Some files are written so, but a
   * writer that has paused leaves most so.
   */
  WITHIN_LINE,

  /** It may become whole if more is written. */
  SHORT,
  /** No further bytes could mend it. */
  BROKEN
}
