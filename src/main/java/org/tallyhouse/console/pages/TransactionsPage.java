package org.tallyhouse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.tallyhouse.access.ExternalSystem;
import org.tallyhouse.access.ExternalSystems;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.platform.Page;
import org.tallyhouse.platform.Paging;
import org.tallyhouse.staging.ProcessingStatus;
import org.tallyhouse.staging.StagingDesk;
import org.tallyhouse.staging.TransactionView;

/** The staging transactions of all integrations, or of one. */
@Named
@RequestScoped
public class TransactionsPage extends ConsolePage<TransactionsPage.Model> {
  public record Model(Page<TransactionView> transactions, List<ExternalSystem> systems) {
    public List<ProcessingStatus> statuses() {
      return List.of(ProcessingStatus.values());
    }
  }

  @Inject private StagingDesk desk;
  @Inject private ExternalSystems systems;

  @Override
  protected Model read() {
    return new Model(
        desk.list(query.filter("integration"), query.filter("status"), query.paging()),
        systems.list(null, Paging.of(Paging.MAX_LIMIT, null)).items());
  }
}
