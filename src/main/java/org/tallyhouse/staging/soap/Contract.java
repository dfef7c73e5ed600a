package org.tallyhouse.staging.soap;

import java.util.List;
import java.util.stream.Stream;

/** The names that the endpoints and their WSDL share. */
final class Contract {
  static final String NAMESPACE = "urn:tallyhouse:staging:1";
  static final String PORT_TYPE = "StagingTablesService";
  static final String WSSE =
      "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd";

  /** How every action begins, by the default pattern of WS-Addressing. */
  static final String ACTION = NAMESPACE + ":" + PORT_TYPE + ":";

  /** What follows an operation's action in that of its fault. */
  static final String FAULT_ACTION = ":Fault:StagingFault";

  static final List<String> TRANSACTION_OPERATIONS =
      List.of(
          "BeginStagingTransaction",
          "CommitStagingTransaction",
          "AbortStagingTransaction",
          "GetStagingTransactionStatus");

  private Contract() {}

  static List<String> operations(List<String> entities) {
    Stream<String> ofEntities =
        entities.stream()
            .flatMap(
                entity ->
                    Stream.of(
                        "Set" + entity + "Data",
                        "Get" + entity + "DataProcessingResult",
                        "Get" + entity + "Data"));
    return Stream.concat(TRANSACTION_OPERATIONS.stream(), ofEntities).toList();
  }
}
