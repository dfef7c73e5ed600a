package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Set;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.inventory.availability.Availability;
import org.tallyhouse.inventory.availability.ItemAvailability;
import org.tallyhouse.inventory.history.Change;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.stock.store.ItemTotals;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.Requests;

/** One item: what is available, its totals, its supplies and why they are what they are. */
@Named
@RequestScoped
public class ItemPage extends ConsolePage<ItemPage.Model> {
  public record Model(
      List<ItemAvailability> availability,
      ItemTotals.Totals totals,
      Page<Supplies.Row> supplies,
      Page<Change> history) {}

  @Inject private Availability availability;
  @Inject private ItemTotals totals;
  @Inject private Supplies supplies;
  @Inject private History history;

  @Override
  protected Model read() {
    String item = query.required("id");
    String node = query.filter("node");
    boolean past = query.text("tab").equals("history");
    History.Filter changes =
        new History.Filter(
            node,
            item,
            Requests.time("From", query.filter("from")),
            Requests.time("To", query.filter("to")),
            null);
    return new Model(
        availability.of(caller(), Set.of(item), Set.of(), memory::reserve),
        totals.of(caller(), item),
        past
            ? Page.empty()
            : supplies.list(caller(), Supplies.Filter.of(node, item), query.paging()),
        past ? history.list(changes, query.paging()) : Page.empty());
  }
}
