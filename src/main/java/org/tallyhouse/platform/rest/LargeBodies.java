package org.tallyhouse.platform.rest;

import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.concurrent.BulkPermit;

/** Makes a request with a large body take a {@link BulkPermit} before the body is read. */
@Provider
@Priority(Priorities.USER + 2)
public class LargeBodies implements ContainerRequestFilter {
  /** Marks a REST method that never holds its body in memory. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  public @interface Streamed {}

  @Inject private BulkPermit permit;
  @Context private ResourceInfo resource;

  @Override
  public void filter(ContainerRequestContext request) throws IOException {
    if (request.getMethod().equals("GET")
        || resource.getResourceMethod().isAnnotationPresent(Streamed.class)) {
      return;
    }
    InputStream body = request.getEntityStream();
    byte[] start = body.readNBytes(BulkPermit.FREE_BYTES);
    request.setEntityStream(new SequenceInputStream(new ByteArrayInputStream(start), body));
    if (start.length == BulkPermit.FREE_BYTES) {
      if (resource.getResourceMethod().isAnnotationPresent(Consumes.class)) {
        throw new Refusal(Refusal.Kind.TOO_LARGE, "A JSON body must be smaller than 256 KB.");
      }
      permit.take();
    }
  }
}
