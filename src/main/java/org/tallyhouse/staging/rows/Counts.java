package org.tallyhouse.staging.rows;

import org.tallyhouse.platform.Exported;

/** How many rows of one entity a transaction has received, and what became of them. */
@Exported
public record Counts(
    String entity,
    int received,
    int rejected,
    int created,
    int updated,
    int unchanged,
    int failed) {
  public int errors() {
    return rejected + failed;
  }

  public int saved() {
    return received - rejected;
  }

  /** The number of saved rows that the import has dealt with. */
  public int processed() {
    return created + updated + unchanged + failed;
  }
}
