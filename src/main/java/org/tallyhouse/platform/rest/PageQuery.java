package org.tallyhouse.platform.rest;

import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.paging.Paging;

/** The query parameters that every list takes. A REST method declares it as a bean parameter. */
public class PageQuery {
  @QueryParam("limit")
  @Nullable String limit;

  @QueryParam("after")
  @Nullable String after;

  /** The page that the request asks for. */
  public Paging paging() {
    return Paging.of(limit, after);
  }
}
