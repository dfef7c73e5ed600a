package org.tallyhouse.staging.transaction;

import org.tallyhouse.platform.Refusal;

/** Wraps a {@link Refusal} with the code that its SOAP fault should have. */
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
