package org.tallyhouse.platform.db;

import static java.util.Objects.requireNonNullElse;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A failed statement or connection. Its kind is told by its SQLSTATE, never by its wording. */
public final class DatabaseFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The SQLSTATE classes of bad data, broken constraints, bad SQL and exceeded limits. */
  private static final Set<String> STATEMENT_AT_FAULT = Set.of("21", "22", "23", "42", "54");

  /**
   * States in those classes that are no fault of the statement: a privilege that was revoked, and
   * the missing schema that Derby reports while it shuts itself down.
   */
  private static final Set<String> OUTAGE_AFTER_ALL = Set.of("42501", "42Y07");

  /**
   * How the states begin that name a condition of the database itself. In order: a lost connection,
   * a read-only database, a refused login, a missing database, a rollback; PostgreSQL's lack of
   * resources, shutdown and system errors; and Derby's failures to start and to write.
   */
  private static final List<String> DATABASE_AT_FAULT =
      List.of(
          "08", "25006", "25502", "25P03", "28", "3D", "40", "53", "57P", "58", "XBM", "XJ040",
          "XSDB", "XSDF", "XSDG", "XSLA", "XSTB");

  private final String state;

  public DatabaseFailure(SQLException cause) {
    super(reason(cause).getMessage(), cause);
    this.state = requireNonNullElse(reason(cause).getSQLState(), "08000");
  }

  /** A batch reports its real failure as the next exception. */
  private static SQLException reason(SQLException e) {
    return e instanceof BatchUpdateException && e.getNextException() != null
        ? e.getNextException()
        : e;
  }

  /** Work that meets the closed database is told to try again, as in any other outage. */
  static DatabaseFailure stopped(@Nullable Throwable cause) {
    return new DatabaseFailure(new SQLException("The application has stopped", cause));
  }

  /** The failure of a statement that only takes a lock, and so is cancelled only for waiting. */
  static DatabaseFailure ofLockWait(SQLException cause) {
    return new DatabaseFailure(
        "57014".equals(cause.getSQLState())
            ? new SQLException("A lock was not granted in time", "55P03", cause)
            : cause);
  }

  static DatabaseFailure silent(@Nullable Throwable cause) {
    return new DatabaseFailure(new SQLException("The database does not answer", cause));
  }

  /** Finds an SQLException among an exception's causes, or else returns the exception as it is. */
  static RuntimeException within(RuntimeException thrown) {
    if (thrown instanceof DatabaseFailure) {
      return thrown;
    }
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException failure) {
        return new DatabaseFailure(failure);
      }
    }
    return thrown;
  }

  public boolean isDuplicateKey() {
    return state.equals("23505");
  }

  public boolean isBadData() {
    return state.startsWith("22");
  }

  /** Whether the work only waited too long, for a lock or for one of the pool's connections. */
  public boolean isOverload() {
    return isLockTimeout() || isDeadlock() || getCause() instanceof SQLTransientConnectionException;
  }

  boolean isLockTimeout() {
    return state.equals("40XL1") || state.equals("X0Y84") || state.equals("55P03");
  }

  boolean isConnectionFailure() {
    return state.startsWith("08");
  }

  boolean isDeadlock() {
    return state.equals("40001") || state.equals("40P01");
  }

  /** Whether the state says that the database is away, busy or full. */
  public boolean isKnownOutage() {
    return isOverload()
        || OUTAGE_AFTER_ALL.contains(state)
        || DATABASE_AT_FAULT.stream().anyMatch(state::startsWith);
  }

  /**
   * Whether the same work may succeed later. That includes every unknown state, since a database
   * that is going down can fail in any way. Do not retry without end unless {@link #isKnownOutage}.
   */
  public boolean isOutage() {
    return OUTAGE_AFTER_ALL.contains(state) || !STATEMENT_AT_FAULT.contains(state.substring(0, 2));
  }
}
