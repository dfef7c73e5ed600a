package org.tallyhouse.inventory.changes;

import jakarta.json.stream.JsonGenerator;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.rest.Listing;

/**
 * One entry of the change feed.
 *
 * @param supply as it was after the change
 * @param time the booking time, which rises with each change of one supply
 */
@Exported
public record StockChange(String shipNode, Supply supply, long held, Cause cause, Instant time) {
  /** The causes of the history, and one for a supply that is sent again without having changed. */
  public enum Cause {
    LOAD,
    ADJUSTMENT,
    ABSOLUTE,
    REPLAY,
    RESEND
  }

  /** Always six decimal places, so that receivers can compare two times as text. */
  public static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);

  private static final Listing<StockChange> COLUMNS =
      Supplies.columns(StockChange::shipNode, StockChange::supply)
          .column("Held", change -> Quantities.decimal(change.held))
          .column("New", change -> Quantities.decimal(change.supply.quantity()))
          .column("Cause", StockChange::cause)
          .column("Time", change -> TIME.format(change.time));

  public static StockChange resent(Supplies.Row row, Instant time) {
    return new StockChange(
        row.shipNode(), row.supply(), row.supply().quantity(), Cause.RESEND, time);
  }

  /** Writes changes as a JSON array of a name. */
  public static void write(JsonGenerator json, String name, List<StockChange> changes) {
    json.writeStartArray(name);
    changes.forEach(change -> COLUMNS.write(json, change));
    json.writeEnd();
  }
}
