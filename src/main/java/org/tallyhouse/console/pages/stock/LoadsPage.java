package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.paging.Page;

/** The list of loads. */
@Named
@RequestScoped
public class LoadsPage extends ConsolePage<Page<LoadView>> {
  @Inject private Loads loads;

  @Override
  protected Page<LoadView> read() {
    Loads.Filter filter =
        new Loads.Filter(
            null,
            query.filter("node"),
            query.choice("state", LoadState.class),
            null,
            query.filter("text"));
    return loads.list(caller(), filter, query.paging());
  }

  public List<LoadState> getStates() {
    return List.of(LoadState.values());
  }
}
