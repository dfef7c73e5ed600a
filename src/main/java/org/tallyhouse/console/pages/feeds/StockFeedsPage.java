package org.tallyhouse.console.pages.feeds;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.intake.feed.StockFeed;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.file.StrayFiles;
import org.tallyhouse.platform.paging.Page;

/** The list of feeds, and of the folders whose files wait for one. */
@Named
@RequestScoped
public class StockFeedsPage extends ConsolePage<StockFeedsPage.Model> {
  public record Model(Page<StockFeed> feeds, List<StrayFolder> strays) {}

  @Inject private StockFeeds feeds;
  @Inject private StrayFiles strays;

  @Override
  protected Model read() {
    return new Model(
        feeds.list(query.paging()), strays.list().stream().map(StrayFolder::new).toList());
  }

  public String folderOf(String feed) {
    return StockFeeds.folderOf(feed);
  }
}
