package org.tallyhouse.agents.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.control.AgentControls;
import org.tallyhouse.agents.control.AgentReports;
import org.tallyhouse.agents.control.AgentStatus;
import org.tallyhouse.agents.control.CriteriaEditor;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.FailedJob;
import org.tallyhouse.agents.history.FailureFilter;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.agents.rollout.Rollout;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.values.Text;

/** Agents, their criteria and the rollout over REST. */
@Path("/")
@Produces(APPLICATION_JSON)
@Dependent
public class AgentsResource {
  /** One more set of criteria for an agent. */
  public record NewCriteria(
      @Nullable String id, @Nullable String agent, @Nullable Object criteria) {}

  /** How many failed jobs a call has made due. */
  public record Retried(int jobs) {}

  @Inject private AgentReports reports;
  @Inject private AgentControls controls;
  @Inject private CriteriaEditor editor;
  @Inject private Rollout rollout;
  @Inject private CurrentCaller caller;

  @GET
  @Path("agents")
  @Needs(Permission.READ_ALL)
  public Page<AgentStatus> list(@BeanParam PageQuery page) {
    return reports.list("", page.paging());
  }

  @POST
  @Path("agents")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.OPERATE)
  public Response add(@Nullable NewCriteria body) {
    NewCriteria details = Requests.body(body);
    String id = Refusal.required("id", details.id(), text -> text);
    editor.add(
        caller.get(),
        id,
        Refusal.required("agent", details.agent(), text -> text),
        texts(requireNonNullElse(details.criteria(), Map.of())));
    return Response.status(Response.Status.CREATED).entity(reports.status(id)).build();
  }

  @GET
  @Path("agents/{id}")
  @Needs(Permission.READ_ALL)
  public AgentStatus status(@PathParam("id") String id) {
    return reports.status(id);
  }

  @DELETE
  @Path("agents/{id}")
  @Needs(Permission.OPERATE)
  public void remove(@PathParam("id") String id) {
    editor.remove(caller.get(), id);
  }

  @POST
  @Path("agents/{id}/trigger")
  @Needs(Permission.OPERATE)
  public Response trigger(@PathParam("id") String id) {
    controls.trigger(caller.get(), id);
    return Response.accepted(reports.status(id)).build();
  }

  @POST
  @Path("agents/{id}/pause")
  @Needs(Permission.OPERATE)
  public AgentStatus pause(@PathParam("id") String id) {
    controls.pause(caller.get(), id);
    return reports.status(id);
  }

  @POST
  @Path("agents/{id}/resume")
  @Needs(Permission.OPERATE)
  public AgentStatus resume(@PathParam("id") String id) {
    controls.resume(caller.get(), id);
    return reports.status(id);
  }

  @GET
  @Path("agents/{id}/criteria")
  @Needs(Permission.READ_ALL)
  public Map<String, String> criteria(
      @PathParam("id") String id, @QueryParam("rolloutVersion") @Nullable String version) {
    return editor.values(id, version(version));
  }

  @PUT
  @Path("agents/{id}/criteria")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.OPERATE)
  public Map<String, String> changeCriteria(
      @PathParam("id") String id,
      @QueryParam("rolloutVersion") @Nullable String version,
      @Nullable Object changes) {
    return editor.change(caller.get(), id, version(version), texts(Requests.body(changes)));
  }

  @GET
  @Path("agents/{id}/runs")
  @Needs(Permission.READ_ALL)
  public Page<AgentRun.View> runs(
      @PathParam("id") String id,
      @QueryParam("state") @Nullable String state,
      @BeanParam PageQuery page) {
    return reports.runs(
        id,
        Refusal.parameter("state", state, text -> Text.oneOf(RunState.class, text)),
        page.paging());
  }

  @GET
  @Path("agents/{id}/failures")
  @Needs(Permission.READ_ALL)
  public Page<FailedJob> failures(
      @PathParam("id") String id,
      @QueryParam("jobKey") @Nullable String jobKey,
      @QueryParam("text") @Nullable String text,
      @BeanParam PageQuery page) {
    return reports.failures(id, filter(jobKey, text), page.paging());
  }

  @POST
  @Path("agents/{id}/failures/retry")
  @Needs(Permission.OPERATE)
  public Retried retry(
      @PathParam("id") String id,
      @QueryParam("jobKey") @Nullable String jobKey,
      @QueryParam("text") @Nullable String text) {
    return new Retried(controls.retry(caller.get(), id, filter(jobKey, text)));
  }

  @GET
  @Path("locks")
  @Needs(Permission.READ_ALL)
  public Page<AgentReports.Lock> locks(@BeanParam PageQuery page) {
    return page.paging().slice(reports.locks().items());
  }

  @GET
  @Path("rollout")
  @Needs(Permission.READ_ALL)
  public Page<Rollout.Version> rollout(@BeanParam PageQuery page) {
    return page.paging().slice(rollout.versions().items());
  }

  private static FailureFilter filter(@Nullable String jobKey, @Nullable String text) {
    return new FailureFilter(Requests.filter(jobKey), Requests.filter(text));
  }

  private static @Nullable Long version(@Nullable String text) {
    return Refusal.parameter("rolloutVersion", text, RolloutVersion::parse);
  }

  /** Reads a JSON object of criteria. A number or a boolean is taken as its text. */
  private static Map<String, @Nullable String> texts(Object body) {
    // The body is bound as an Object, because JSON-B would also bind an array to a Map.
    if (!(body instanceof Map<?, ?> json)) {
      throw Refusal.invalid("Criteria must be a JSON object of names and text values.");
    }
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    json.forEach((name, value) -> {
      if (value instanceof Map || value instanceof List) {
        throw Refusal.invalid(Text.plain(name.toString(), 100) + " must be a text.");
      }
      texts.put(name.toString(), value == null ? null : value.toString());
    });
    return texts;
  }
}
