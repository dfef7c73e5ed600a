package org.tallyhouse.inventory.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.inventory.intake.feed.StockFeed;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.file.StrayFiles;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.Holds;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;

/** Feeds over REST. */
@Path("inventory")
@Produces(APPLICATION_JSON)
@Dependent
public class FeedsResource {
  /** The folders under the drop folder whose files nothing takes. */
  public record StrayFolders(List<StrayFiles.Folder> items) {}

  @Inject private StockFeeds feeds;
  @Inject private StrayFiles strays;
  @Inject private CurrentCaller caller;

  @GET
  @Path("feeds")
  @Holds(megabytes = 48)
  @Needs(Permission.READ_ALL)
  public Page<StockFeed> list(@BeanParam PageQuery page) {
    return feeds.list(page.paging());
  }

  @GET
  @Path("feeds/{name}")
  @Needs(Permission.READ_ALL)
  public StockFeed get(@PathParam("name") String name) {
    return feeds.get(name);
  }

  @PUT
  @Path("feeds/{name}")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.OPERATE)
  public StockFeed put(@PathParam("name") String name, @Nullable StockFeed change) {
    return feeds.put(caller.get(), name, Requests.body(change));
  }

  @DELETE
  @Path("feeds/{name}")
  @Needs(Permission.OPERATE)
  public void delete(@PathParam("name") String name) {
    feeds.delete(caller.get(), name);
  }

  @GET
  @Path("stray-files")
  @Needs(Permission.READ_ALL)
  public StrayFolders strayFiles() {
    return new StrayFolders(strays.list());
  }
}
