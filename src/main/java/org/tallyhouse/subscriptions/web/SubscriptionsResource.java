package org.tallyhouse.subscriptions.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.subscriptions.SubscriptionDetails;
import org.tallyhouse.subscriptions.SubscriptionView;
import org.tallyhouse.subscriptions.Subscriptions;

/** Subscriptions over REST. */
@Path("subscriptions")
@Produces(APPLICATION_JSON)
@Dependent
public class SubscriptionsResource {
  @Inject private Subscriptions subscriptions;
  @Inject private CurrentCaller caller;

  @GET
  @Needs(Permission.READ_ALL)
  public Page<SubscriptionView> list(@BeanParam PageQuery page) {
    return subscriptions.list(caller.get(), "", page.paging());
  }

  @POST
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.ADMINISTER)
  public Response create(@Nullable SubscriptionDetails details) {
    return Response.status(Response.Status.CREATED)
        .entity(subscriptions.create(caller.get(), Requests.body(details)))
        .build();
  }

  @GET
  @Path("{id}")
  @Needs(Permission.READ_ALL)
  public SubscriptionView get(@PathParam("id") long id) {
    return subscriptions.get(caller.get(), id);
  }

  @PUT
  @Path("{id}")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.ADMINISTER)
  public SubscriptionView change(@PathParam("id") long id, @Nullable SubscriptionDetails details) {
    return subscriptions.change(caller.get(), id, Requests.body(details));
  }

  @DELETE
  @Path("{id}")
  @Needs(Permission.ADMINISTER)
  public void remove(@PathParam("id") long id) {
    subscriptions.remove(caller.get(), id);
  }

  @POST
  @Path("{id}/secret")
  @Needs(Permission.ADMINISTER)
  public SubscriptionView rotateSecret(@PathParam("id") long id) {
    return subscriptions.rotateSecret(caller.get(), id);
  }

  @POST
  @Path("{id}/pause")
  @Needs(Permission.OPERATE)
  public SubscriptionView pause(@PathParam("id") long id) {
    return subscriptions.pause(caller.get(), id);
  }

  @POST
  @Path("{id}/resume")
  @Needs(Permission.OPERATE)
  public SubscriptionView resume(@PathParam("id") long id) {
    return subscriptions.resume(caller.get(), id);
  }

  @POST
  @Path("{id}/resend")
  @Needs(Permission.OPERATE)
  public SubscriptionView resend(@PathParam("id") long id) {
    return subscriptions.resend(caller.get(), id);
  }

  @POST
  @Path("{id}/test")
  @Needs(Permission.OPERATE)
  public Subscriptions.TestResult test(@PathParam("id") long id) {
    return subscriptions.test(caller.get(), id);
  }
}
