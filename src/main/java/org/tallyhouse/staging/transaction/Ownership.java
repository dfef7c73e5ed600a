package org.tallyhouse.staging.transaction;

import jakarta.inject.Inject;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.values.BadValue;

/**
 * Finds the integration or transaction that a call names, if the caller is one of its users. Any
 * other is reported as unknown, so that callers cannot learn which GUIDs exist.
 */
@Service
public class Ownership {
  private static final Pattern GUID =
      Pattern.compile(
          "[{(]?(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?"
              + "(\\p{XDigit}{12})[})]?");

  /** A transaction, and the integration that it belongs to. */
  public record Owned(long transactionId, ExternalSystem system) {}

  private final Database database;
  private final ExternalSystems systems;

  @Inject
  public Ownership(Database database, ExternalSystems systems) {
    this.database = database;
    this.systems = systems;
  }

  public ExternalSystem system(Caller caller, @Nullable String externalSystemGuid) {
    UUID guid = Refusal.required("ExternalSystemGuid", externalSystemGuid, Ownership::guid);
    return database
        .get(tx -> systems.find(tx, guid))
        .filter(system -> system.users().contains(caller.name()))
        .orElseThrow(() ->
            FaultCode.UNKNOWN_EXTERNAL_SYSTEM.because(
                "No integration with this ExternalSystemGuid has the user %s; an admin adds users."
                    .formatted(caller.name())));
  }

  public Owned transaction(Caller caller, @Nullable String transactionGuid) {
    return find(transactionGuid)
        .filter(owned -> owned.system().users().contains(caller.name()))
        .orElseThrow(StagingTransaction::unknown);
  }

  /** Finds a transaction of any integration. Only for callers who may read everything. */
  public long anyTransaction(String transactionGuid) {
    return find(transactionGuid)
        .orElseThrow(() -> Refusal.notFound("There is no such transaction."))
        .transactionId();
  }

  private Optional<Owned> find(@Nullable String transactionGuid) {
    UUID guid = Refusal.required("TransactionGuid", transactionGuid, Ownership::guid);
    return database.get(tx ->
        StagingTransactionTable.findIds(tx, guid)
            .map(ids -> new Owned(ids.transactionId(), systems.get(tx, ids.externalSystemId()))));
  }

  /** Also accepts a GUID as .NET writes it: in any letter case, in brackets, or without hyphens. */
  private static UUID guid(String text) {
    Matcher parts = GUID.matcher(text);
    if (!parts.matches()) {
      throw new BadValue("is not a GUID");
    }
    return UUID.fromString(parts.replaceFirst("$1-$2-$3-$4-$5"));
  }
}
