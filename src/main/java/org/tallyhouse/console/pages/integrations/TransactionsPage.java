package org.tallyhouse.console.pages.integrations;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.staging.report.StagingMonitor;
import org.tallyhouse.staging.transaction.ProcessingStatus;
import org.tallyhouse.staging.transaction.TransactionView;

/** The staging transactions of all integrations, or of one. */
@Named
@RequestScoped
public class TransactionsPage extends ConsolePage<TransactionsPage.Model> {
  public record Model(Page<TransactionView> transactions, List<ExternalSystem> systems) {
    public List<ProcessingStatus> statuses() {
      return List.of(ProcessingStatus.values());
    }
  }

  @Inject private StagingMonitor monitor;
  @Inject private ExternalSystems systems;

  @Override
  protected Model read() {
    return new Model(
        monitor.list(query.filter("integration"), query.filter("status"), query.paging()),
        systems.list(null, Paging.of(Paging.MAX_LIMIT, null)).items());
  }
}
