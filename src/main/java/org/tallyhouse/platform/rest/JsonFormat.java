package org.tallyhouse.platform.rest;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.ws.rs.ext.ContextResolver;
import jakarta.ws.rs.ext.Provider;

/** JSON with absent values written as null, so that every reply of a kind has the same fields. */
@Provider
public class JsonFormat implements ContextResolver<Jsonb> {
  private final Jsonb json = JsonbBuilder.create(new JsonbConfig().withNullValues(true));

  @Override
  public Jsonb getContext(Class<?> type) {
    return json;
  }
}
