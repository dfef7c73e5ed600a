package org.tallyhouse.console.pages.orders;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.orders.store.OrderSearch;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.Requests;

/** Order Search. */
@Named
@RequestScoped
public class OrdersPage extends ConsolePage<Page<OrderSearch.Hit>> {
  @Inject private OrderSearch search;

  @Override
  protected Page<OrderSearch.Hit> read() {
    OrderSearch.Filter filter =
        new OrderSearch.Filter(
            query.filter("enterprise"),
            query.filter("number"),
            query.filter("customer"),
            query.filter("status"),
            Requests.time("From", query.filter("from")),
            Requests.time("To", query.filter("to")));
    return search.find(filter, query.paging());
  }
}
