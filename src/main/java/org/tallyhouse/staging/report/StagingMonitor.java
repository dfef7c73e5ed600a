package org.tallyhouse.staging.report;

import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.rows.RowReport;
import org.tallyhouse.staging.transaction.Ownership;
import org.tallyhouse.staging.transaction.ProcessingStatus;
import org.tallyhouse.staging.transaction.RowIntake;
import org.tallyhouse.staging.transaction.StagingTransactions;
import org.tallyhouse.staging.transaction.TransactionView;

/** Lets operators inspect and abort the staging transactions of all integrations. */
@Exported
@Service
public class StagingMonitor {
  private final Ownership ownership;
  private final StagingReports reports;
  private final StagingTransactions transactions;
  private final Entities entities;

  @Inject
  public StagingMonitor(
      Ownership ownership,
      StagingReports reports,
      StagingTransactions transactions,
      Entities entities) {
    this.ownership = ownership;
    this.reports = reports;
    this.transactions = transactions;
    this.entities = entities;
  }

  public Page<TransactionView> list(
      @Nullable String externalSystemId, @Nullable String status, Paging paging) {
    return reports.list(
        Refusal.parameter(
            "externalSystemId", externalSystemId, text -> Numbers.whole(text, 0, Long.MAX_VALUE)),
        Refusal.parameter("status", status, text -> Text.oneOf(ProcessingStatus.class, text)),
        paging);
  }

  public TransactionView get(String guid) {
    return reports.status(ownership.anyTransaction(guid));
  }

  public Page<RowReport> rows(String guid, String entity, boolean onlyErrors, Paging paging) {
    EntityType type = Refusal.required("The entity", entity, entities::named).type();
    int skip = (int) Math.min(Math.max(0, paging.number(0, 0)), RowIntake.MAX_ROWS_PER_ENTITY);
    long id = ownership.anyTransaction(guid);
    return paging.page(
        reports.results(id, type, onlyErrors, skip, paging.fetch()).rows(),
        _ -> List.of(skip + paging.limit()));
  }

  /** Discards an open transaction, or stops the import of a committed one. */
  public TransactionView abort(Caller caller, String guid) {
    transactions.stop(caller, ownership.anyTransaction(guid));
    return get(guid);
  }

  /** Takes up an import that was set aside after crashes. */
  public TransactionView resume(Caller caller, String guid) {
    transactions.resume(caller, ownership.anyTransaction(guid));
    return get(guid);
  }
}
