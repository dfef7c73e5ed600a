package org.tallyhouse.staging.soap.endpoint;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.function.IntFunction;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.report.StagingReports;
import org.tallyhouse.staging.soap.message.Reply;
import org.tallyhouse.staging.soap.message.SoapRequest;
import org.tallyhouse.staging.transaction.FaultCode;
import org.tallyhouse.staging.transaction.Ownership;
import org.tallyhouse.staging.transaction.RowIntake;
import org.tallyhouse.staging.transaction.StagingTransactions;

/** Implements the operations: reads the parameters, calls a service and builds the reply. */
@Service
class Operations {
  private static final String TRANSACTION = "TransactionGuid";
  private static final String SYSTEM = "ExternalSystemGuid";

  private static final int DEFAULT_TAKE = 100;
  private static final int MAX_TAKE = 10_000;

  /** By default WCF refuses a reply over 65,536 bytes. This leaves room for the envelope. */
  private static final int DEFAULT_PAGE_BYTES = 60_000;

  private static final int MAX_EXPORT_BYTES = 16 << 20;

  /** However few rows a page has, a whole chunk of staged rows or a whole order is read for it. */
  private static final int PAGE_BASE_HEAP = 16 << 20;

  private final Ownership ownership;
  private final StagingTransactions transactions;
  private final RowIntake intake;
  private final StagingReports reports;
  private final Entities entities;
  private final TimeLimits limits;
  private final Clock clock;
  private final RequestMemory memory;

  @Inject
  Operations(
      Ownership ownership,
      StagingTransactions transactions,
      RowIntake intake,
      StagingReports reports,
      Entities entities,
      TimeLimits limits,
      Clock clock,
      RequestMemory memory) {
    this.ownership = ownership;
    this.transactions = transactions;
    this.intake = intake;
    this.reports = reports;
    this.entities = entities;
    this.limits = limits;
    this.clock = clock;
    this.memory = memory;
  }

  Reply begin(Caller caller, SoapRequest call) {
    call.expect(SYSTEM, "ExternalSystemId", "SnapshotTime", "CompleteItems");
    ExternalSystem system = ownership.system(caller, call.text(SYSTEM));
    int id = call.number("ExternalSystemId", Integer.MAX_VALUE);
    if (id != 0 && id != system.externalSystemId()) {
      throw FaultCode.UNKNOWN_EXTERNAL_SYSTEM.because(
          "The ExternalSystemId %d is not that of this ExternalSystemGuid.".formatted(id));
    }
    Instant snapshot =
        call.value("SnapshotTime", text -> limits.check(Dates.dateTime(text).at(clock.getZone())));
    boolean completeItems = Boolean.TRUE.equals(call.value("CompleteItems", Flags::parse));
    return new Reply()
        .text(TRANSACTION, transactions.begin(caller, system, snapshot, completeItems));
  }

  Reply commit(Caller caller, SoapRequest call) {
    return new Reply()
        .text("ProcessingStatus", transactions.commit(caller, transactionOf(caller, call)).label());
  }

  Reply abort(Caller caller, SoapRequest call) {
    return new Reply()
        .text("ProcessingStatus", transactions.abort(caller, transactionOf(caller, call)).label());
  }

  Reply status(Caller caller, SoapRequest call) {
    return result(Replies.of(reports.status(transactionOf(caller, call))));
  }

  Reply set(Caller caller, SoapRequest call, String entity) {
    call.expect(TRANSACTION, SoapRequest.ROWS, "BatchId");
    Ownership.Owned owned = ownership.transaction(caller, call.text(TRANSACTION));
    String batchId = call.value("BatchId", text -> Text.identifier(text, 100));
    return result(
        Replies.of(intake.set(caller, owned, entities.named(entity), call.rows(), batchId)));
  }

  Reply results(Caller caller, SoapRequest call, String entity) {
    call.expect(TRANSACTION, "OnlyErrors", "Skip", "Take");
    long id = ownership.transaction(caller, call.text(TRANSACTION)).transactionId();
    EntityType type = entities.named(entity).type();
    boolean onlyErrors = requireNonNullElse(call.value("OnlyErrors", Flags::parse), false);
    int skip = call.number("Skip", Integer.MAX_VALUE);
    // Results have no byte limit when Take is given: a client may add Take to Skip for its next
    // call, and would miss rows if this page were shorter.
    return page(
        call,
        Long.MAX_VALUE,
        take -> Replies.of(reports.results(id, type, onlyErrors, skip, take), skip));
  }

  Reply export(Caller caller, SoapRequest call, String entity) {
    call.expect(SYSTEM, "ChangedSince", "Cursor", "Take");
    if (!ownership.system(caller, call.text(SYSTEM)).exports().contains(entity)) {
      throw FaultCode.ACCESS_DENIED.because(
          "This integration may not export %s; an admin adds it to the exports.".formatted(entity));
    }
    Instant since = call.value("ChangedSince", text -> Dates.written(text).at(clock.getZone()));
    String cursor = call.text("Cursor");
    return page(
        call,
        MAX_EXPORT_BYTES,
        take ->
            Replies.of(
                entities.named(entity).export(caller, since, cursor, take, memory::reserve),
                entity));
  }

  /** Builds the page that a call asks for, and halves its rows until it fits the byte limit. */
  private Reply page(SoapRequest call, long maxBytes, IntFunction<Reply> pageOf) {
    int wanted = call.number("Take", MAX_TAKE);
    memory.reserve(PAGE_BASE_HEAP + Paging.heapFor(wanted == 0 ? DEFAULT_TAKE : wanted));
    long limit = wanted == 0 ? DEFAULT_PAGE_BYTES : maxBytes;
    for (int take = wanted == 0 ? DEFAULT_TAKE : wanted; ; take /= 2) {
      Reply page = pageOf.apply(take);
      if (page.bytes() <= limit || take == 1) {
        return result(page);
      }
    }
  }

  /** Finds the transaction of a call whose only parameter is its TransactionGuid. */
  private long transactionOf(Caller caller, SoapRequest call) {
    call.expect(TRANSACTION);
    return ownership.transaction(caller, call.text(TRANSACTION)).transactionId();
  }

  /** Wraps the content in one element, which generated clients turn into the return value. */
  private static Reply result(Reply content) {
    return new Reply().child("Result", content);
  }
}
