package org.tallyhouse.staging.soap.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.xml.stream.XMLStreamException;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.encoding.Encodings;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.transfer.ClientFailure;
import org.tallyhouse.platform.transfer.Quota;
import org.tallyhouse.platform.transfer.ReceivedBody;
import org.tallyhouse.platform.transfer.Transfers;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.staging.soap.contract.SoapVersion;
import org.tallyhouse.staging.soap.contract.Wsdl;
import org.tallyhouse.staging.soap.message.RowLimit;
import org.tallyhouse.staging.soap.message.StagingFault;
import org.tallyhouse.staging.transaction.FaultCode;

/**
 * Runs before both endpoints. It serves the WSDL, authenticates the caller from the envelope's
 * header alone, and completes the replies. It is a servlet filter because a SOAP handler would
 * first build a DOM of the whole request.
 */
public class SoapFilter extends HttpFilter {
  private static final long serialVersionUID = 1;

  private static final Logger LOG = Logger.getLogger(SoapFilter.class.getName());
  private static final int MAX_BYTES = 64 << 20;

  /** Rows of nothing but tiny fields grow this much when they are parsed. */
  private static final int HEAP_PER_BODY_BYTE = 10;

  /** An empty row is a few bytes, and the reply that rejects it takes over a kilobyte to build. */
  private static final int REPLY_HEAP_PER_BODY_BYTE = 200;

  /** The number of rows in a call is limited, and so is the heap for its reply. */
  private static final long MAX_REPLY_HEAP = 16 << 20;

  @Inject private transient Credentials credentials;
  @Inject private transient CurrentCaller caller;
  @Inject private transient Transfers transfers;
  @Inject private transient RequestMemory memory;
  @Inject private transient RowLimit rowLimit;
  @Inject private transient Entities entities;
  @Inject private transient Clock clock;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (!request.getMethod().equals("POST")) {
      String address = request.getRequestURL().toString();
      String root = address.substring(0, address.lastIndexOf("/services/"));
      response.setContentType(SoapVersion.SOAP_11.contentType);
      send(response, Wsdl.of(entities.types(), root).getBytes(UTF_8));
      return;
    }
    SoapVersion version = SoapVersion.atPath(request.getServletPath());
    RequestHead head = new RequestHead(version);
    byte[] reply;
    try {
      InputStream client = transfers.from(request.getInputStream(), request.getContentLengthLong());
      byte[] start = readStart(request, client);
      if (start.length > 0) {
        head.read(start, Encodings.ofContentType(request.getCharacterEncoding()));
      }
      caller.set(credentials.check(head, request.getHeader("Authorization")));
      requireOperation(head, version);
      requireSize(request.getContentLengthLong());
      InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), client);
      try (ReceivedBody body = receive(whole)) {
        requireSize(body.length());
        memory.reserve(heapFor(body.length()));
        reply =
            call(
                head, new ResumedRequest(request, body.content(), head.charset()), response, chain);
      }
    } catch (IOException e) {
      // The rest of the body may still be on its way, and the server is not to wait for it.
      response.setHeader("Connection", "close");
      reply = refuse(head, StagingFault.of(new UncheckedIOException(e)), response);
    } catch (RuntimeException e) {
      reply = refuse(head, StagingFault.of(e), response);
    }
    memory.keepOnly(reply.length);
    send(response, reply);
  }

  /** Until the header has been read, only its address tells who is sending. */
  private byte[] readStart(HttpServletRequest request, InputStream client) throws IOException {
    Quota.Place place = transfers.admit("from " + request.getRemoteAddr());
    try (place) {
      return client.readNBytes(RequestHead.MAX_BYTES);
    }
  }

  private ReceivedBody receive(InputStream body) throws IOException {
    Quota.Place place = transfers.admit(memory.user());
    try (place) {
      return transfers.receive(memory.user(), body, MAX_BYTES);
    }
  }

  private static long heapFor(long bodyBytes) {
    return HEAP_PER_BODY_BYTE * bodyBytes
        + Math.min(REPLY_HEAP_PER_BODY_BYTE * bodyBytes, MAX_REPLY_HEAP);
  }

  private void requireOperation(RequestHead head, SoapVersion endpoint) {
    // SOAP 1.1 at the 1.2 address is allowed, because node-soap sends it to the WSDL's last port.
    if (head.version() == SoapVersion.SOAP_12 && endpoint == SoapVersion.SOAP_11) {
      throw Refusal.invalid(
          "This address takes SOAP 1.1; send SOAP 1.2 to " + head.version().path + ".");
    }
    if (!head.isInServiceNamespace()
        || !Contract.operations(entities.names()).contains(head.operation())) {
      throw Refusal.invalid(
          "The Body's element \"%s\" is not an operation in the namespace %s; see the WSDL."
              .formatted(Text.plain(head.operation(), 100), Contract.NAMESPACE));
    }
  }

  private static void requireSize(long bytes) {
    if (bytes > MAX_BYTES) {
      throw FaultCode.REQUEST_TOO_LARGE.because(
          "The request is larger than 64 MB; send fewer rows in each call.");
    }
  }

  /** Passes the request to its endpoint, and returns the body of the completed reply. */
  private byte[] call(
      RequestHead head, ResumedRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    BufferedResponse buffered = new BufferedResponse(response);
    chain.doFilter(request, buffered);
    XmlBody reply = buffered.takeBody();
    Envelopes envelopes = new Envelopes(head, clock);
    try {
      if (response.getStatus() >= HttpServletResponse.SC_BAD_REQUEST) {
        request.requireDecodable();
        rowLimit.requireNotExceeded();
        response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
        response.setContentType(head.version().contentType);
        return envelopes.rewriteFault(reply);
      }
      if (head.hasTimestamp()) {
        response.setContentType(head.version().contentType);
        return envelopes.withTimestamp(reply);
      }
      return reply.bytes();
    } catch (BadXml | XMLStreamException e) {
      throw new ServletException("The endpoint's reply cannot be read", e);
    }
  }

  private byte[] refuse(RequestHead head, StagingFault fault, HttpServletResponse response) {
    // Clients of HTTP Basic send their password only once they are challenged.
    if (fault.code() == FaultCode.AUTHENTICATION_FAILED && head.user() == null) {
      response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
      response.setHeader("WWW-Authenticate", "Basic realm=\"Tallyhouse\", charset=\"UTF-8\"");
    } else {
      response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
    }
    response.setContentType(head.version().contentType);
    return new Envelopes(head, clock).fault(fault);
  }

  private void send(HttpServletResponse response, byte[] body) throws IOException {
    response.setContentLength(body.length);
    try {
      transfers.to(response.getOutputStream()).write(body);
    } catch (ClientFailure e) {
      // Nobody is left to tell, and the length shows a client that its reply is not whole.
      LOG.log(Level.FINE, "A SOAP reply could not be delivered", e);
    }
  }
}
