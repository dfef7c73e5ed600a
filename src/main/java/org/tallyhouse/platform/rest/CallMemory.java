package org.tallyhouse.platform.rest;

import static org.tallyhouse.platform.memory.MemoryBudget.MEGABYTE;

import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.WriterInterceptor;
import jakarta.ws.rs.ext.WriterInterceptorContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.List;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.transfer.Quota;
import org.tallyhouse.platform.transfer.ReceivedBody;
import org.tallyhouse.platform.transfer.Transfers;

/**
 * Takes a REST call's share of the memory before its method runs, but only once its body has
 * arrived. It also gives the body and the reply their deadlines.
 */
@Provider
@Priority(Priorities.USER + 2)
public class CallMemory
    implements ContainerRequestFilter, ContainerResponseFilter, WriterInterceptor {
  /** Marks a REST method that never holds its body in memory. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  public @interface Streamed {}

  /** No method takes a larger body. Each refuses what is over its own limit. */
  private static final long MAX_BODY_BYTES = 64 * MEGABYTE;

  /** XML of nothing but tiny elements grows this much when it is parsed. */
  private static final int HEAP_PER_BODY_BYTE = 30;

  private static final String BODY = ReceivedBody.class.getName();
  private static final String ARRIVING = Quota.Place.class.getName();

  @Inject private Transfers transfers;
  @Inject private RequestMemory memory;
  @Context private ResourceInfo resource;
  @Context private HttpHeaders headers;

  @Override
  public void filter(ContainerRequestContext request) throws IOException {
    Method method = resource.getResourceMethod();
    long bodyBytes = request.getMethod().equals("GET") ? 0 : receive(request, method);
    Holds holds = method.getAnnotation(Holds.class);
    memory.reserve(
        bodyBytes * HEAP_PER_BODY_BYTE
            + (holds == null ? 0 : holds.megabytes() * MEGABYTE)
            + (List.of(method.getParameterTypes()).contains(PageQuery.class)
                ? pageBytes(request)
                : 0));
  }

  /** Returns how many bytes of the body the method will hold. */
  private long receive(ContainerRequestContext request, Method method) throws IOException {
    String length = request.getHeaderString(HttpHeaders.CONTENT_LENGTH);
    InputStream client =
        transfers.from(
            request.getEntityStream(), length == null ? -1 : Long.parseLong(length.strip()));
    Quota.Place place = transfers.admit(memory.user());
    if (method.isAnnotationPresent(Streamed.class)) {
      request.setProperty(ARRIVING, place);
      request.setEntityStream(client);
      return 0;
    }
    boolean isJson = method.isAnnotationPresent(Consumes.class);
    ReceivedBody body;
    try (place) {
      body =
          transfers.receive(
              memory.user(), client, isJson ? Transfers.SMALL_BYTES - 1 : MAX_BODY_BYTES);
    }
    request.setProperty(BODY, body);
    request.setEntityStream(body.content());
    if (isJson && body.length() >= Transfers.SMALL_BYTES) {
      throw new Refusal(Refusal.Kind.TOO_LARGE, "A JSON body must be smaller than 256 KB.");
    }
    return body.length();
  }

  private long pageBytes(ContainerRequestContext request) {
    return Csv.isWanted(headers)
        ? Paging.heapFor(Paging.MAX_LIMIT) * 2
        : Paging.heapFor(QueryCheck.paging(request).limit());
  }

  @Override
  public void filter(ContainerRequestContext request, ContainerResponseContext response)
      throws IOException {
    if (request.getProperty(BODY) instanceof ReceivedBody body) {
      body.close();
    }
    if (request.getProperty(ARRIVING) instanceof Quota.Place place) {
      place.close();
    }
    if (response.getEntity() instanceof byte[] reply) {
      memory.keepOnly(reply.length);
    }
  }

  @Override
  public void aroundWriteTo(WriterInterceptorContext reply) throws IOException {
    OutputStream client = reply.getOutputStream();
    reply.setOutputStream(transfers.to(client));
    try {
      reply.proceed();
    } finally {
      reply.setOutputStream(client);
    }
  }
}
