package org.tallyhouse.inventory.stock.node;

import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.values.Text;

/**
 * A warehouse or store, and its settings.
 *
 * @param countLag how old a load with no SnapshotTime is taken to be when it arrives
 * @param zone the zone of its times that have no offset; null for the server's
 * @param organizations the organizations that its complete loads cover unless they name others;
 *     null for all
 * @param supplyTypes the same for supply types
 * @param usualClass the ProductClass of an adjustment that names none, if the item has several
 * @param safetyStock how much of each item does not count as available, in ten-thousandths
 * @param sellable whether any of its stock counts as available
 */
@Exported
public record ShipNode(
    int id,
    String name,
    Duration countLag,
    @Nullable ZoneId zone,
    @Nullable String organizations,
    @Nullable String supplyTypes,
    String usualClass,
    long safetyStock,
    boolean sellable) {
  public static final String DEFAULT_CLASS = "GOOD";

  public static String parseName(String text) {
    return Text.identifier(text, 100);
  }
}
