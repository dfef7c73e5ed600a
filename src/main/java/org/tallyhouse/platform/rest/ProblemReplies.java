package org.tallyhouse.platform.rest;

import static java.util.Objects.requireNonNull;

import jakarta.json.JsonException;
import jakarta.json.bind.JsonbException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.values.Text;

/** Turns every failure into an application/problem+json reply that shows no internals. */
@Provider
public class ProblemReplies implements ExceptionMapper<Exception> {
  private static final Logger LOG = Logger.getLogger(ProblemReplies.class.getName());

  /** The reply's body, as RFC 9457 has it. */
  public record Body(String title, int status, String detail, List<Problem> problems) {}

  @Override
  public Response toResponse(Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refusal refusal) {
        return reply(refusal);
      }
      if (cause instanceof JsonbException || cause instanceof JsonException) {
        return reply(Refusal.invalid("The body is not the JSON that this call takes."));
      }
      if (cause instanceof DatabaseFailure database && database.isBadData()) {
        return reply(Refusal.invalid("A value is too long or holds a character that is not text."));
      }
      if (cause instanceof Workers.Stopped
          || (cause instanceof DatabaseFailure database && database.isOutage())) {
        return reply(new Refusal(Refusal.Kind.BUSY, "The server cannot do this now; try again."));
      }
    }
    if (failure instanceof WebApplicationException web) {
      Response.StatusType status = web.getResponse().getStatusInfo();
      return reply(status.getStatusCode(), status.getReasonPhrase() + ".", List.of()).build();
    }
    LOG.log(Level.SEVERE, "A request failed: " + Text.plain(failure.toString(), 1000), failure);
    return reply(500, "The request failed; the server's log says why.", List.of()).build();
  }

  /** The reply to a refusal. */
  public static Response reply(Refusal refusal) {
    Response.ResponseBuilder reply =
        reply(refusal.kind().status(), requireNonNull(refusal.getMessage()), refusal.problems());
    return switch (refusal.kind()) {
      case UNAUTHENTICATED ->
          reply.header("WWW-Authenticate", "Basic realm=\"Tallyhouse\", charset=\"UTF-8\"").build();
      case TOO_MANY, BUSY -> reply.header("Retry-After", 5).build();
      default -> reply.build();
    };
  }

  private static Response.ResponseBuilder reply(int status, String detail, List<Problem> problems) {
    String title = Response.Status.fromStatusCode(status).getReasonPhrase();
    return Response.status(status)
        .type("application/problem+json")
        .entity(new Body(title, status, detail, problems));
  }
}
