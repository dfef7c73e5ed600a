package org.tallyhouse.access.web;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;

/** Refuses a call if the caller lacks the permission that its REST method {@link Needs}. */
@Provider
public class ApiAuthorization implements ContainerRequestFilter {
  @Inject private CurrentCaller caller;
  @Context private ResourceInfo resource;

  @Override
  public void filter(ContainerRequestContext request) {
    Needs needs = resource.getResourceMethod().getAnnotation(Needs.class);
    caller.get().require(requireNonNull(needs, "A REST method lacks @Needs").value());
  }
}
