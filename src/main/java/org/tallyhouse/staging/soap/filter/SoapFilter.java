package org.tallyhouse.staging.soap.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import javax.xml.stream.XMLStreamException;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.concurrent.BulkPermit;
import org.tallyhouse.platform.encoding.Encodings;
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

  @Inject private transient Credentials credentials;
  @Inject private transient CurrentCaller caller;
  @Inject private transient BulkPermit permit;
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
      send(
          response,
          SoapVersion.SOAP_11.contentType,
          Wsdl.of(entities.types(), root).getBytes(UTF_8));
      return;
    }
    SoapVersion version = SoapVersion.atPath(request.getServletPath());
    RequestHead head = new RequestHead(version);
    try {
      byte[] start = request.getInputStream().readNBytes(RequestHead.MAX_BYTES);
      if (start.length > 0) {
        head.read(start, Encodings.ofContentType(request.getCharacterEncoding()));
      }
      caller.set(credentials.check(head, request.getHeader("Authorization")));
      requireOperation(head, version);
      ResumedRequest resumed = new ResumedRequest(request, start, head.charset());
      requireSize(resumed);
      BufferedResponse buffered = new BufferedResponse(response);
      boolean isBulk =
          start.length == RequestHead.MAX_BYTES
              || !Contract.TRANSACTION_OPERATIONS.contains(head.operation());
      if (isBulk) {
        permit.take();
      }
      chain.doFilter(resumed, buffered);
      finish(head, resumed, buffered.body(), response);
    } catch (RuntimeException e) {
      refuse(head, StagingFault.of(e), response);
    }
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

  private static void requireSize(ResumedRequest request) {
    if (request.isTooLarge()) {
      throw FaultCode.REQUEST_TOO_LARGE.because(
          "The request is larger than 64 MB; send fewer rows in each call.");
    }
  }

  private void finish(
      RequestHead head, ResumedRequest request, XmlBody reply, HttpServletResponse response)
      throws IOException, ServletException {
    Envelopes envelopes = new Envelopes(head, clock);
    try {
      if (response.getStatus() >= HttpServletResponse.SC_BAD_REQUEST) {
        requireSize(request);
        request.requireDecodable();
        rowLimit.requireNotExceeded();
        response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
        send(response, head.version().contentType, envelopes.rewriteFault(reply));
      } else if (head.hasTimestamp()) {
        send(response, head.version().contentType, envelopes.withTimestamp(reply));
      } else {
        send(response, response.getContentType(), reply.bytes());
      }
    } catch (BadXml | XMLStreamException e) {
      throw new ServletException("The endpoint's reply cannot be read", e);
    }
  }

  private void refuse(RequestHead head, StagingFault fault, HttpServletResponse response)
      throws IOException {
    // Clients of HTTP Basic send their password only once they are challenged.
    if (fault.code() == FaultCode.AUTHENTICATION_FAILED && head.user() == null) {
      response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
      response.setHeader("WWW-Authenticate", "Basic realm=\"Tallyhouse\", charset=\"UTF-8\"");
    } else {
      response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
    }
    send(response, head.version().contentType, new Envelopes(head, clock).fault(fault));
  }

  private static void send(HttpServletResponse response, String contentType, byte[] body)
      throws IOException {
    response.setContentType(contentType);
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }
}
