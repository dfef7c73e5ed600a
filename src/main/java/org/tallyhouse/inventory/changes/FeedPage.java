package org.tallyhouse.inventory.changes;

import java.util.List;
import org.tallyhouse.platform.Exported;

/** Some changes, oldest first, and the position after them. */
@Exported
public record FeedPage(List<StockChange> changes, FeedPosition next) {}
