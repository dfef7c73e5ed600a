package org.tallyhouse.access.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;

/** Integrations over REST. */
@Path("external-systems")
@Produces(APPLICATION_JSON)
@Dependent
public class ExternalSystemsResource {
  @Inject private ExternalSystems systems;
  @Inject private CurrentCaller caller;

  @GET
  @Needs(Permission.READ_ALL)
  public Page<ExternalSystem> list(
      @QueryParam("text") @Nullable String text, @BeanParam PageQuery page) {
    return systems.list(Requests.filter(text), page.paging());
  }

  @POST
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.ADMINISTER)
  public Response create(ExternalSystems.@Nullable Details details) {
    return Response.status(Response.Status.CREATED)
        .entity(systems.create(caller.get(), Requests.body(details)))
        .build();
  }

  @GET
  @Path("{id}")
  @Needs(Permission.READ_ALL)
  public ExternalSystem get(@PathParam("id") long id) {
    return systems.get(id);
  }

  @PUT
  @Path("{id}")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.ADMINISTER)
  public ExternalSystem change(
      @PathParam("id") long id, ExternalSystems.@Nullable Details details) {
    return systems.change(caller.get(), id, Requests.body(details));
  }
}
