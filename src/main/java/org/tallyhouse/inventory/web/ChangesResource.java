package org.tallyhouse.inventory.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.users.Authenticator;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.inventory.changes.ChangePolls;
import org.tallyhouse.inventory.changes.StockChange;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.Holds;
import org.tallyhouse.platform.rest.JsonOutput;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.values.Numbers;

/** The change feed over REST. */
@Path("inventory/changes")
@Produces(APPLICATION_JSON)
@Dependent
public class ChangesResource {
  private static final long MAX_WAIT_SECONDS = 120;

  @Inject private ChangePolls polls;
  @Inject private RequestMemory memory;
  @Inject private CurrentCaller caller;
  @Inject private Authenticator authenticator;

  @GET
  @Needs(Permission.READ_OWN)
  @Holds(megabytes = ChangeFeed.HEAP_MEGABYTES)
  public CompletionStage<Response> changes(
      @QueryParam("after") @Nullable String after,
      @QueryParam("shipNode") List<String> shipNodes,
      @QueryParam("limit") @Nullable String limit,
      @QueryParam("wait") @Nullable String wait) {
    Long seconds =
        Refusal.parameter("wait", wait, text -> Numbers.whole(text, 0, MAX_WAIT_SECONDS));
    CompletableFuture<ChangePolls.Answer> answer =
        polls.poll(
            caller.get(),
            authenticator.stillHolds(caller.get()),
            Requests.filter(after),
            Requests.distinct("shipNode", shipNodes, ShipNode::parseName),
            Paging.of(limit, null).limit(),
            Duration.ofSeconds(requireNonNullElse(seconds, 0L)));
    if (!answer.isDone()) {
      memory.keepOnly(0);
    }
    return answer.thenApply(ChangesResource::reply);
  }

  private static Response reply(ChangePolls.Answer answer) {
    return JsonOutput.reply(json -> {
      StockChange.write(json.writeStartObject(), "items", answer.changes());
      json.write("next", answer.next()).writeEnd();
    });
  }
}
