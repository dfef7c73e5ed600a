package org.tallyhouse.inventory.load;

/**
 * Counts of a load's messages, or a change to them.
 *
 * @param messages different {@code <Items>} messages: staged, parked or ignored
 * @param bytes the size of what is staged
 */
public record Tally(
    long messages,
    long items,
    long supplies,
    long bytes,
    long repeats,
    long openErrors,
    long ignored) {
  public static final Tally NOTHING = new Tally(0, 0, 0, 0, 0, 0, 0);
  public static final Tally REPEAT = new Tally(0, 0, 0, 0, 1, 0, 0);
  public static final Tally PARKED = new Tally(1, 0, 0, 0, 0, 1, 0);
  public static final Tally UNPARKED = new Tally(-1, 0, 0, 0, 0, -1, 0);
  public static final Tally IGNORED = new Tally(0, 0, 0, 0, 0, -1, 1);

  public static Tally staged(ItemBlock block) {
    return new Tally(1, block.items(), block.supplies(), block.bytes().length, 0, 0, 0);
  }

  public Tally plus(Tally other) {
    return new Tally(
        messages + other.messages,
        items + other.items,
        supplies + other.supplies,
        bytes + other.bytes,
        repeats + other.repeats,
        openErrors + other.openErrors,
        ignored + other.ignored);
  }
}
