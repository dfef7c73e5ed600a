package org.tallyhouse.staging.soap.endpoint;

import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.StoredRow;
import org.tallyhouse.staging.report.StagingReports;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.RowReport;
import org.tallyhouse.staging.soap.message.Reply;
import org.tallyhouse.staging.transaction.RowIntake;
import org.tallyhouse.staging.transaction.TransactionView;

/** Builds the content of each reply, in the order that the WSDL's schema requires. */
final class Replies {
  private Replies() {}

  static Reply of(RowIntake.Receipt receipt) {
    return new Reply()
        .text("SavedCount", receipt.savedCount())
        .text("RejectedCount", receipt.rejected().size())
        .list(
            "RejectedRows",
            "RejectedRow",
            receipt.rejected().stream().map(Replies::rejected).toList());
  }

  static Reply of(TransactionView view) {
    return new Reply()
        .text("TransactionGuid", view.transactionGuid())
        .text("ProcessingStatus", view.processingStatus())
        .text("Reason", view.reason())
        .text("PercentComplete", view.percentComplete())
        .text("BegunAt", view.begunAt())
        .text("CommittedAt", view.committedAt())
        .text("FinishedAt", view.finishedAt())
        .list("Entities", "EntityCounts", view.entities().stream().map(Replies::counts).toList());
  }

  static Reply of(StagingReports.Results results, int skip) {
    int next = skip + results.rows().size();
    return new Reply()
        .text("ProcessingStatus", results.status().label())
        .text("TotalCount", results.total())
        .text("HasMore", next < results.total())
        .text("NextSkip", next)
        .list("Rows", "RowResult", results.rows().stream().map(Replies::result).toList());
  }

  static Reply of(ExportPage page, String entity) {
    return new Reply()
        .text("HasMore", page.hasMore())
        .text("Cursor", page.cursor())
        .list("Rows", entity, page.rows().stream().map(Replies::exported).toList());
  }

  private static Reply rejected(RowReport row) {
    Reply errors = new Reply();
    row.errors().forEach(error -> errors.text("Error", error));
    return new Reply()
        .text("RowNumber", row.rowNumber())
        .text("Key", row.key())
        .child("Errors", errors);
  }

  private static Reply counts(Counts counts) {
    return new Reply()
        .text("Entity", counts.entity())
        .text("SavedCount", counts.saved())
        .text("RejectedCount", counts.rejected())
        .text("CreatedCount", counts.created())
        .text("UpdatedCount", counts.updated())
        .text("UnchangedCount", counts.unchanged())
        .text("FailedCount", counts.failed());
  }

  private static Reply result(RowReport row) {
    return new Reply()
        .text("RowNumber", row.rowNumber())
        .text("Key", row.key())
        .text("Outcome", row.outcome())
        .text("Error", row.error());
  }

  private static Reply exported(StoredRow stored) {
    Reply row = new Reply();
    stored.row().named().forEach(row::text);
    return row.text("ChangedAt", stored.changedAt()).text("ChangedBy", stored.changedBy());
  }
}
