package org.tallyhouse.console.pages.feeds;

import org.tallyhouse.console.Links;
import org.tallyhouse.inventory.intake.feed.StockFeed;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.file.StrayFiles;
import org.tallyhouse.platform.values.BadValue;

/** A folder whose files nothing takes, and what an operator can do about it. */
public record StrayFolder(StrayFiles.Folder found) {
  public String title() {
    return "%s in %s, which is no feed's folder"
        .formatted(
            found.files() == 1 ? "1 file" : found.files() + " files",
            StockFeeds.folderOf(found.folder()));
  }

  public String advice() {
    return "The newest is %s. %s"
        .formatted(
            found.newest(),
            canBeFeed()
                ? "Make a feed of that name, and they are taken."
                : "No feed can have this folder, so move them.");
  }

  /** The form for its feed, or else the list of feeds. */
  public String address(Links links, boolean isOperator) {
    return isOperator && canBeFeed() ? links.page("feed", "name", found.folder()) : "feeds";
  }

  private boolean canBeFeed() {
    try {
      StockFeed.parseName(found.folder());
      return true;
    } catch (BadValue _) {
      return false;
    }
  }
}
