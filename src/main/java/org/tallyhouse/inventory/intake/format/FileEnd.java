package org.tallyhouse.inventory.intake.format;

/** Whether a file in the drop folder is all there. */
public enum FileEnd {
  WHOLE,
  /** It may become whole if more is written. */
  SHORT,
  /** No further bytes could mend it. */
  BROKEN
}
