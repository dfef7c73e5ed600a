package org.tallyhouse.staging.soap.contract;

import java.util.List;
import java.util.stream.Stream;

/** The names that the endpoints and their WSDL share. */
public final class Contract {
  public static final String NAMESPACE = "urn:tallyhouse:staging:1";
  public static final String PORT_TYPE = "StagingTablesService";
  public static final String WSSE =
      "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd";

  /** The prefix of every SOAP action, which follows the default pattern of WS-Addressing. */
  public static final String ACTION = NAMESPACE + ":" + PORT_TYPE + ":";

  /** An operation's action with this suffix is the action of its fault. */
  public static final String FAULT_ACTION = ":Fault:StagingFault";

  public static final List<String> TRANSACTION_OPERATIONS =
      List.of(
          "BeginStagingTransaction",
          "CommitStagingTransaction",
          "AbortStagingTransaction",
          "GetStagingTransactionStatus");

  private Contract() {}

  public static List<String> operations(List<String> entities) {
    Stream<String> ofEntities =
        entities.stream()
            .flatMap(entity ->
                Stream.of(
                    "Set" + entity + "Data",
                    "Get" + entity + "DataProcessingResult",
                    "Get" + entity + "Data"));
    return Stream.concat(TRANSACTION_OPERATIONS.stream(), ofEntities).toList();
  }
}
