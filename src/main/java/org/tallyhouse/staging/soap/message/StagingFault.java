package org.tallyhouse.staging.soap.message;

import static java.util.Objects.requireNonNull;

import jakarta.xml.ws.WebFault;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.rest.Failures;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.staging.transaction.FaultCode;
import org.tallyhouse.staging.transaction.StagingRefusal;

/** The one fault of every operation. Its code says which kind it is. */
@WebFault(name = "StagingFault", targetNamespace = Contract.NAMESPACE)
public class StagingFault extends Exception {
  private static final long serialVersionUID = 1;

  private final FaultCode code;
  private final String sentence;

  public StagingFault(FaultCode code, String sentence) {
    super(sentence, null, false, false);
    this.code = code;
    this.sentence = sentence;
  }

  /** The fault to send for a failure. It reveals nothing of the server's internals. */
  public static StagingFault of(RuntimeException failure) {
    if (failure instanceof StagingRefusal refusal) {
      return new StagingFault(refusal.code(), requireNonNull(refusal.getMessage()));
    }
    return Failures.refusalIn(failure)
        .map(
            refusal -> new StagingFault(code(refusal.kind()), requireNonNull(refusal.getMessage())))
        .orElseGet(() -> new StagingFault(FaultCode.INTERNAL_ERROR, Failures.report(failure)));
  }

  private static FaultCode code(Refusal.Kind kind) {
    return switch (kind) {
      case INVALID, CONFLICT -> FaultCode.INVALID_REQUEST;
      case UNAUTHENTICATED -> FaultCode.AUTHENTICATION_FAILED;
      case FORBIDDEN -> FaultCode.ACCESS_DENIED;
      case GONE -> FaultCode.CURSOR_EXPIRED;
      case NOT_FOUND -> FaultCode.UNKNOWN_TRANSACTION;
      case TOO_LARGE -> FaultCode.REQUEST_TOO_LARGE;
      case TOO_SLOW, TOO_MANY, BUSY -> FaultCode.TRY_AGAIN;
    };
  }

  public FaultCode code() {
    return code;
  }

  public String sentence() {
    return sentence;
  }

  /** The fault's detail, for JAX-WS. */
  public Reply getFaultInfo() {
    return new Reply().text("Code", code.label()).text("Message", sentence);
  }
}
