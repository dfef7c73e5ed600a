package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.Csv;

/** Finds supplies across ship nodes. */
@Named
@RequestScoped
public class StockPage extends ConsolePage<Page<Supplies.Row>> {
  @Inject private Supplies supplies;

  @Override
  protected Page<Supplies.Row> read() {
    return list(query.paging());
  }

  private Page<Supplies.Row> list(Paging paging) {
    boolean belowZero = query.text("tab").equals("negative");
    return supplies.list(
        caller(),
        new Supplies.Filter(query.filter("node"), null, query.search("item"), null, belowZero),
        paging);
  }

  @Override
  protected void download() throws IOException {
    offer("stock.csv", Csv.TYPE, out -> Supplies.COLUMNS.csv().write(this::list, out));
  }
}
