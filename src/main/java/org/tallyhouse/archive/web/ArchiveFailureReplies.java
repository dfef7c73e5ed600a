package org.tallyhouse.archive.web;

import static java.util.Objects.requireNonNull;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.List;
import java.util.logging.Logger;
import org.tallyhouse.archive.service.ArchiveFailure;
import org.tallyhouse.platform.rest.ProblemReplies;
import org.tallyhouse.platform.values.Text;

/** Reports an {@link ArchiveFailure} to the caller and in the log. */
@Provider
public class ArchiveFailureReplies implements ExceptionMapper<ArchiveFailure> {
  private static final Logger LOG = Logger.getLogger(ArchiveFailureReplies.class.getName());

  @Override
  public Response toResponse(ArchiveFailure failure) {
    String detail = Text.plain(requireNonNull(failure.getMessage()), 1000);
    LOG.severe(detail);
    return Response.serverError()
        .type("application/problem+json")
        .entity(new ProblemReplies.Body("Internal Server Error", 500, detail, List.of()))
        .build();
  }
}
