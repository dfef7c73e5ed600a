package org.tallyhouse.staging.transaction;

import org.tallyhouse.platform.Refusal;

/** Why a call is refused. Clients rely on the labels, so they never change. */
public enum FaultCode {
  AUTHENTICATION_FAILED("AuthenticationFailed", Refusal.Kind.UNAUTHENTICATED),
  PASSWORD_DIGEST("PasswordDigestNotSupported", Refusal.Kind.UNAUTHENTICATED),
  SECURE_CONVERSATION("SecureConversationNotSupported", Refusal.Kind.UNAUTHENTICATED),
  TIMESTAMP_EXPIRED("TimestampExpired", Refusal.Kind.UNAUTHENTICATED),
  ACCESS_DENIED("AccessDenied", Refusal.Kind.FORBIDDEN),
  UNKNOWN_EXTERNAL_SYSTEM("UnknownExternalSystem", Refusal.Kind.NOT_FOUND),
  UNKNOWN_TRANSACTION("UnknownTransaction", Refusal.Kind.NOT_FOUND),
  TRANSACTION_CLOSED("TransactionClosed", Refusal.Kind.CONFLICT),
  BATCH_ID_REUSED("BatchIdReused", Refusal.Kind.CONFLICT),
  CURSOR_EXPIRED("CursorExpired", Refusal.Kind.GONE),
  TOO_MANY_ROWS("TooManyRows", Refusal.Kind.TOO_LARGE),
  REQUEST_TOO_LARGE("RequestTooLarge", Refusal.Kind.TOO_LARGE),
  INVALID_REQUEST("InvalidRequest", Refusal.Kind.INVALID),
  TRY_AGAIN("TryAgain", Refusal.Kind.BUSY),
  INTERNAL_ERROR("InternalError", Refusal.Kind.BUSY);

  private final String label;
  private final Refusal.Kind kind;

  FaultCode(String label, Refusal.Kind kind) {
    this.label = label;
    this.kind = kind;
  }

  public String label() {
    return label;
  }

  /** Whether the caller must change something before the call can succeed. */
  public boolean isCallersFault() {
    return kind != Refusal.Kind.BUSY;
  }

  public StagingRefusal because(String message) {
    return new StagingRefusal(this, new Refusal(kind, message));
  }
}
