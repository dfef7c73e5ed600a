package org.tallyhouse.access.web;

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
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.users.Users;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;

/** Users and the audit log over REST. */
@Path("/")
@Produces(APPLICATION_JSON)
@Dependent
public class UsersResource {
  @Inject private Users users;
  @Inject private AuditLog audit;
  @Inject private CurrentCaller caller;

  @GET
  @Path("users")
  @Needs(Permission.ADMINISTER)
  public Page<Users.View> list(
      @QueryParam("text") @Nullable String text, @BeanParam PageQuery page) {
    return users.list(Requests.filter(text), page.paging());
  }

  @POST
  @Path("users")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.ADMINISTER)
  public Response create(Users.@Nullable Details details) {
    return Response.status(Response.Status.CREATED)
        .entity(users.create(caller.get(), Requests.body(details)))
        .build();
  }

  @PUT
  @Path("users/{name}")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.ADMINISTER)
  public Users.View change(@PathParam("name") String name, Users.@Nullable Details details) {
    return users.change(caller.get(), name, Requests.body(details));
  }

  @DELETE
  @Path("users/{name}")
  @Needs(Permission.ADMINISTER)
  public void remove(@PathParam("name") String name) {
    users.remove(caller.get(), name);
  }

  @GET
  @Path("audit")
  @Needs(Permission.READ_ALL)
  public Page<AuditLog.Entry> audit(
      @QueryParam("user") @Nullable String user,
      @QueryParam("subject") @Nullable String subject,
      @BeanParam PageQuery page) {
    return audit.list(Requests.filter(user), Requests.filter(subject), page.paging());
  }
}
