package org.tallyhouse.console.pages.integrations;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.io.IOException;
import java.util.Comparator;
import java.util.stream.Stream;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.Csv;
import org.tallyhouse.staging.report.StagingMonitor;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.RowReport;
import org.tallyhouse.staging.transaction.TransactionView;

/** One staging transaction and its rows. */
@Named
@RequestScoped
public class TransactionPage extends ConsolePage<TransactionPage.Model> {
  public record Model(TransactionView transaction, String entity, Page<RowReport> rows) {}

  @Inject private StagingMonitor monitor;

  @Override
  protected Model read() {
    TransactionView transaction = monitor.get(query.required("id"));
    // Unless an entity is chosen, the first one that has errors is shown.
    String entity =
        Stream.concat(
                Stream.of(query.text("entity")).filter(name -> !name.isEmpty()),
                transaction.entities().stream()
                    .sorted(Comparator.comparing(counts -> counts.errors() == 0))
                    .map(Counts::entity))
            .findFirst()
            .orElse("");
    return new Model(
        transaction, entity, entity.isEmpty() ? Page.empty() : rows(entity, query.paging()));
  }

  private Page<RowReport> rows(String entity, Paging paging) {
    return monitor.rows(query.required("id"), entity, query.text("rows").isEmpty(), paging);
  }

  public void resume() {
    act(
        Permission.OPERATE,
        () -> {
          monitor.resume(caller(), query.required("id"));
          return stay("The import has been resumed.");
        });
  }

  public void abort() {
    act(
        Permission.OPERATE,
        () -> {
          monitor.abort(caller(), query.required("id"));
          return stay("The transaction has been aborted.");
        });
  }

  @Override
  protected void download() throws IOException {
    offer(
        "rows-" + query.text("id") + ".csv",
        Csv.TYPE,
        out -> RowReport.COLUMNS.write(paging -> rows(model().entity(), paging), out));
  }
}
