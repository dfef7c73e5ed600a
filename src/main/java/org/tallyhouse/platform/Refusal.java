package org.tallyhouse.platform;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/** A request that cannot be carried out, with a message for whoever made it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why a request is refused, with the HTTP status that says so. */
  public enum Kind {
    INVALID(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    TOO_SLOW(408),
    CONFLICT(409),
    GONE(410),
    TOO_LARGE(413),
    TOO_MANY(429),
    BUSY(503);

    private final int status;

    Kind(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  private final Kind kind;
  private final transient List<Problem> problems;

  public Refusal(Kind kind, String message) {
    this(kind, message, List.of());
  }

  private Refusal(Kind kind, String message, List<Problem> problems) {
    super(message);
    this.kind = kind;
    this.problems = List.copyOf(problems);
  }

  public static Refusal invalid(String message) {
    return new Refusal(Kind.INVALID, message);
  }

  public static Refusal invalid(List<Problem> problems) {
    return of(Kind.INVALID, problems);
  }

  /** Refuses with several problems at once, of which there is at least one. */
  public static Refusal of(Kind kind, List<Problem> problems) {
    String more = problems.size() > 1 ? " (and " + (problems.size() - 1) + " more)" : "";
    return new Refusal(kind, problems.getFirst().cause() + more, problems);
  }

  public static Refusal notFound(String message) {
    return new Refusal(Kind.NOT_FOUND, message);
  }

  public static Refusal conflict(String message) {
    return new Refusal(Kind.CONFLICT, message);
  }

  /** Reads a request's parameter, and refuses a bad one by name. A blank one is absent. */
  public static <T> @Nullable T parameter(
      String name, @Nullable String text, Function<String, T> parser) {
    if (text == null || Text.trim(text).isEmpty()) {
      return null;
    }
    try {
      return parser.apply(Text.trim(text));
    } catch (BadValue e) {
      throw invalid(List.of(Problem.of(null, name, text, e, null)));
    }
  }

  /** As {@link #parameter}, and refuses an absent one too. */
  public static <T> T required(String name, @Nullable String text, Function<String, T> parser) {
    T value = parameter(name, text, parser);
    if (value == null) {
      throw invalid(name + " is required.");
    }
    return value;
  }

  public Kind kind() {
    return kind;
  }

  public List<Problem> problems() {
    return problems;
  }
}
