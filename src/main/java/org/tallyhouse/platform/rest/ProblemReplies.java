package org.tallyhouse.platform.rest;

import static java.util.Objects.requireNonNull;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;

/** Turns every failure into an application/problem+json reply that shows no internals. */
@Provider
public class ProblemReplies implements ExceptionMapper<Exception> {

  /** The reply's body, as RFC 9457 has it. */
  public record Body(String title, int status, String detail, List<Problem> problems) {}

  @Override
  public Response toResponse(Exception failure) {
    Optional<Refusal> refusal = Failures.refusalIn(failure);
    if (refusal.isPresent()) {
      return reply(refusal.get());
    }
    if (failure instanceof WebApplicationException web) {
      Response.StatusType status = web.getResponse().getStatusInfo();
      return reply(status.getStatusCode(), status.getReasonPhrase() + ".", List.of()).build();
    }
    return reply(500, Failures.report(failure), List.of()).build();
  }

  /** The reply to a refusal. */
  public static Response reply(Refusal refusal) {
    Response.ResponseBuilder reply =
        reply(refusal.kind().status(), requireNonNull(refusal.getMessage()), refusal.problems());
    return switch (refusal.kind()) {
      case UNAUTHENTICATED ->
          reply.header("WWW-Authenticate", "Basic realm=\"Tallyhouse\", charset=\"UTF-8\"").build();
      // Without this header the server would go on reading the rest of the slow body.
      case TOO_SLOW -> reply.header("Connection", "close").build();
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
