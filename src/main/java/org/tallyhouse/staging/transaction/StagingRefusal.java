package org.tallyhouse.staging.transaction;

import org.tallyhouse.platform.Refusal;

/** A {@link Refusal}, which is its cause, with the code that a SOAP fault gives it. */
public final class StagingRefusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final FaultCode code;

  StagingRefusal(FaultCode code, Refusal refusal) {
    super(refusal.getMessage(), refusal);
    this.code = code;
  }

  public FaultCode code() {
    return code;
  }
}
