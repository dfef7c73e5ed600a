package org.tallyhouse.access.web;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.ext.Provider;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.users.Authenticator;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.rest.ProblemReplies;

/** Checks the password of every API request, before its path or body is looked at. */
@Provider
@PreMatching
public class ApiAuthentication implements ContainerRequestFilter {
  @Inject private Authenticator authenticator;
  @Inject private CurrentCaller caller;

  @Override
  public void filter(ContainerRequestContext request) {
    try {
      // A browser adds remembered Basic credentials to a form that another site posts here.
      String site = requireNonNullElse(request.getHeaderString("Sec-Fetch-Site"), "none");
      if (site.endsWith("-site") && !request.getMethod().equals("GET")) {
        throw new Refusal(Refusal.Kind.FORBIDDEN, "Pages of other sites may not call the API.");
      }
      caller.set(authenticator.authenticateBasic(request.getHeaderString("Authorization")));
    } catch (Refusal refusal) {
      request.abortWith(ProblemReplies.reply(refusal));
    }
  }
}
