package org.tallyhouse.console.pages.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.util.List;
import org.tallyhouse.access.Permission;
import org.tallyhouse.archive.orders.OrderDocuments;
import org.tallyhouse.archive.orders.OrderOutlines;
import org.tallyhouse.archive.orders.OrderRestore;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderSearch;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** One order, live or archived, part by part. */
@Named
@RequestScoped
public class OrderPage extends ConsolePage<OrderPage.Model> {
  /** A record of the chosen part. */
  public record Entry(int number, List<ElementLine> lines) {}

  public record Model(OrderSearch.Hit header, OrderOutlines.Outline outline, Page<Entry> records) {}

  @Inject private OrderSearch search;
  @Inject private OrderOutlines outlines;
  @Inject private OrderDocuments documents;

  @Inject private OrderRestore restore;

  @Override
  protected Model read() {
    OrderKey key = key();
    memory.reserve(documents.heapFor(key));
    OrderOutlines.Outline outline = outlines.of(key, query.text("part"), query.paging());
    var filter =
        new OrderSearch.Filter(key.enterpriseCode(), key.orderNo(), null, null, null, null);
    return new Model(
        search.find(filter, Paging.of(1, null)).items().getFirst(),
        outline,
        outline.records().map(record -> new Entry(record.record(), ElementLine.of(record.xml()))));
  }

  private OrderKey key() {
    return OrderKey.of(query.text("enterprise"), query.text("id"));
  }

  public void restore() {
    act(
        Permission.OPERATE,
        () -> {
          restore.restore(caller(), key());
          return new FormResult("The order is live again.", query.tab("part", ""));
        });
  }

  @Override
  protected void download() throws IOException {
    offer(
        "order-" + query.text("id") + ".xml",
        "application/xml",
        out -> out.write(documents.xml(key()).getBytes(UTF_8)));
  }
}
