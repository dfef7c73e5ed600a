package org.tallyhouse.catalog.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.catalog.Catalog;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.schema.StoredRow;

/** The catalog over REST. */
@Path("catalog/{entity}")
@Produces(APPLICATION_JSON)
@Dependent
public class CatalogResource {
  @Inject private Catalog catalog;

  /** A row, with those of its fields that have a value. */
  public record View(
      String key,
      Map<String, String> fields,
      @Nullable Instant changedAt,
      @Nullable String changedBy) {
    static View of(StoredRow stored) {
      return new View(
          stored.row().key(), stored.row().named(), stored.changedAt(), stored.changedBy());
    }
  }

  @GET
  @Needs(Permission.READ_ALL)
  public Page<View> list(
      @PathParam("entity") String entity,
      @QueryParam("keyPrefix") @Nullable String keyPrefix,
      @QueryParam("name") @Nullable String name,
      @BeanParam PageQuery page) {
    return catalog
        .list(
            CatalogEntities.named(entity),
            Requests.filter(keyPrefix),
            Requests.filter(name),
            page.paging())
        .map(View::of);
  }

  @GET
  @Path("{key}")
  @Needs(Permission.READ_ALL)
  public View get(@PathParam("entity") String entity, @PathParam("key") String key) {
    return catalog
        .find(CatalogEntities.named(entity), key)
        .map(View::of)
        .orElseThrow(() -> Refusal.notFound("The catalog has no such key."));
  }
}
