package org.tallyhouse.staging.soap.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.ByteArrayOutputStream;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamWriter2;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.staging.soap.contract.Markup;
import org.tallyhouse.staging.soap.contract.SoapVersion;
import org.tallyhouse.staging.soap.message.StagingFault;
import org.tallyhouse.staging.transaction.FaultCode;

/**
 * Adds two things to the endpoints' replies. Every fault gets a code. A reply or fault gets a
 * Timestamp if the request had one, since WCF refuses it otherwise. A JAX-WS handler could do the
 * same, but would hold each request in memory as a DOM.
 */
final class Envelopes {
  private static final String UTILITY =
      "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-utility-1.0.xsd";
  private static final String SECURITY =
      """
      <o:Security xmlns:o="%s" xmlns:u="%s"><u:Timestamp u:Id="_0">\
      <u:Created>%s</u:Created><u:Expires>%s</u:Expires></u:Timestamp></o:Security>\
      """;
  private static final String ADDRESSING =
      """
      <Action xmlns="http://www.w3.org/2005/08/addressing">%s</Action>\
      <RelatesTo xmlns="http://www.w3.org/2005/08/addressing">%s</RelatesTo>\
      """;
  private static final String ENVELOPE =
      "<s:Envelope xmlns:s=\"%s\">%s<s:Body><s:Fault>%s</s:Fault></s:Body></s:Envelope>";
  private static final String FAULT_11 =
      "<faultcode>s:%s</faultcode><faultstring>%s</faultstring><detail>%s</detail>";
  private static final String FAULT_12 =
      """
      <s:Code><s:Value>s:%s</s:Value></s:Code>\
      <s:Reason><s:Text xml:lang="en">%s</s:Text></s:Reason><s:Detail>%s</s:Detail>\
      """;
  private static final String DETAIL =
      "<StagingFault xmlns=\"%s\"><Code>%s</Code><Message>%s</Message></StagingFault>";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final XMLOutputFactory WRITERS = new WstxOutputFactory();
  private static final String MUST_UNDERSTAND = "MustUnderstand";

  private final RequestHead request;
  private final Clock clock;

  Envelopes(RequestHead request, Clock clock) {
    this.request = request;
    this.clock = clock;
  }

  byte[] fault(StagingFault fault) {
    boolean isCallers = fault.code().isCallersFault();
    return request.version() == SoapVersion.SOAP_11
        ? fault(fault, isCallers ? "Client" : "Server")
        : fault(fault, isCallers ? "Sender" : "Receiver");
  }

  /**
   * Rewrites a fault from an endpoint in the service's own form. A fault with no code comes from
   * JAX-WS itself, which could not read the call, and becomes InvalidRequest.
   */
  byte[] rewriteFault(XmlBody endpointsFault) throws BadXml {
    Map<String, String> texts = new HashMap<>();
    XmlReader xml = endpointsFault.reader();
    String element = "";
    for (int event = xml.next(); event != END_DOCUMENT; event = xml.next()) {
      if (event == START_ELEMENT) {
        element = xml.name();
      } else if (event == XMLStreamConstants.CHARACTERS) {
        texts.merge(element, xml.text(), String::concat);
      }
    }
    String sentence = texts.getOrDefault("faultstring", texts.getOrDefault("Text", ""));
    FaultCode code =
        Stream.of(FaultCode.values())
            .filter(candidate -> candidate.label().equals(texts.get("Code")))
            .findFirst()
            .orElse(FaultCode.INVALID_REQUEST);
    StagingFault fault = new StagingFault(code, sentence);
    String soapCode = texts.getOrDefault("faultcode", texts.getOrDefault("Value", ""));
    return soapCode.endsWith(MUST_UNDERSTAND) ? fault(fault, MUST_UNDERSTAND) : fault(fault);
  }

  /** Copies an endpoint's reply as UTF-8, and adds the Timestamp to its header. */
  byte[] withTimestamp(XmlBody reply) throws BadXml, XMLStreamException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(reply.bytes().length + 1000);
    XMLStreamWriter2 out = (XMLStreamWriter2) WRITERS.createXMLStreamWriter(bytes, "UTF-8");
    XmlReader xml = reply.reader();
    xml.nextChild();
    out.copyEventFromReader(xml.stream(), false);
    String prefix = xml.stream().getPrefix();
    xml.nextChild();
    out.writeStartElement(prefix, "Header", request.version().namespace);
    out.writeRaw(security());
    if (!xml.is("Header")) {
      out.writeEndElement();
      out.copyEventFromReader(xml.stream(), false);
    }
    while (xml.next() != END_DOCUMENT) {
      out.copyEventFromReader(xml.stream(), false);
    }
    out.close();
    return bytes.toByteArray();
  }

  private byte[] fault(StagingFault fault, String soapCode) {
    String headers = request.hasTimestamp() ? security() : "";
    String messageId = request.messageId();
    if (messageId != null) {
      String action = Contract.ACTION + request.operation() + Contract.FAULT_ACTION;
      headers += ADDRESSING.formatted(Markup.escaped(action), Markup.escaped(messageId.strip()));
    }
    String sentence = Markup.escaped(fault.sentence());
    String detail = DETAIL.formatted(Contract.NAMESPACE, fault.code().label(), sentence);
    String content = request.version() == SoapVersion.SOAP_11 ? FAULT_11 : FAULT_12;
    return ENVELOPE
        .formatted(
            request.version().namespace,
            headers.isEmpty() ? "" : "<s:Header>" + headers + "</s:Header>",
            content.formatted(soapCode, sentence, detail))
        .getBytes(UTF_8);
  }

  private String security() {
    Instant now = clock.instant();
    return SECURITY.formatted(
        Contract.WSSE, UTILITY, TIME.format(now), TIME.format(now.plus(Credentials.CLOCK_SKEW)));
  }
}
