package org.tallyhouse.staging.soap.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlReader;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.staging.soap.contract.SoapVersion;
import org.tallyhouse.staging.transaction.FaultCode;

/**
 * The start of a SOAP request, up to the name of its operation. No more than this is read before
 * the caller's password has been checked.
 */
final class RequestHead {
  static final int MAX_BYTES = 65_536;

  private static final String ADDRESSING = "http://www.w3.org/2005/08/addressing";

  /** The text of each header element, by its path, such as "/Security/Timestamp/Created". */
  private final Map<String, String> texts = new HashMap<>();

  private SoapVersion version;
  private Charset charset = UTF_8;
  private String operation = "";
  private String operationNamespace = "";
  private boolean hasDigest;

  /** Assumes the endpoint's SOAP version until {@link #read} has seen the envelope. */
  RequestHead(SoapVersion version) {
    this.version = version;
  }

  /**
   * Reads a request's first bytes. If it refuses them, the SOAP version and the headers that it has
   * seen so far are kept, so that the fault is one that the client can read.
   */
  void read(byte[] start, @Nullable Charset declared) {
    try {
      XmlReader xml = new XmlReader(new ByteArrayInputStream(start), declared, "request");
      charset = xml.charset();
      xml.nextChild();
      version = versionOf(xml);
      boolean hasChild = xml.nextChild();
      if (hasChild && xml.is("Header")) {
        readChildren(xml, "");
        hasChild = xml.nextChild();
      }
      if (!hasChild || !xml.is("Body") || !xml.nextChild()) {
        throw Refusal.invalid("The envelope has no Body with an operation in it.");
      }
      operation = xml.name();
      operationNamespace = requireNonNullElse(xml.stream().getNamespaceURI(), "");
    } catch (BadXml e) {
      throw e.endsShort() && start.length == MAX_BYTES
          ? FaultCode.REQUEST_TOO_LARGE.because("The SOAP header is larger than 64 KB.")
          : Refusal.invalid(e.problem().cause());
    }
  }

  private static SoapVersion versionOf(XmlReader xml) {
    return Stream.of(SoapVersion.values())
        .filter(soap -> xml.is("Envelope") && soap.namespace.equals(xml.stream().getNamespaceURI()))
        .findFirst()
        .orElseThrow(() -> Refusal.invalid("The request is not a SOAP 1.1 or 1.2 envelope."));
  }

  private void readChildren(XmlReader xml, String path) throws BadXml {
    StringBuilder text = new StringBuilder();
    for (int event = xml.next(); event != END_ELEMENT; event = xml.next()) {
      if (event == START_ELEMENT) {
        if (xml.is("Password")) {
          hasDigest |=
              String.valueOf(xml.stream().getAttributeValue(null, "Type")).endsWith("Digest");
        }
        String prefix = ADDRESSING.equals(xml.stream().getNamespaceURI()) ? "/wsa:" : "/";
        readChildren(xml, path + prefix + Text.plain(xml.name(), 40));
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text.append(xml.text());
      }
    }
    texts.putIfAbsent(path, text.toString());
  }

  SoapVersion version() {
    return version;
  }

  Charset charset() {
    return charset;
  }

  String operation() {
    return operation;
  }

  boolean isInServiceNamespace() {
    return operationNamespace.equals(Contract.NAMESPACE);
  }

  @Nullable String messageId() {
    return texts.get("/wsa:MessageID");
  }

  @Nullable String user() {
    return texts.get("/Security/UsernameToken/Username");
  }

  String password() {
    return texts.getOrDefault("/Security/UsernameToken/Password", "");
  }

  boolean hasDigest() {
    return hasDigest;
  }

  boolean hasTimestamp() {
    return texts.containsKey("/Security/Timestamp");
  }

  /** The time in the Timestamp's child Created or Expires, or null if there is none. */
  @Nullable Instant timestamp(String part) {
    return Refusal.parameter(
        "The Timestamp's " + part,
        texts.get("/Security/Timestamp/" + part),
        text -> Dates.dateTime(text).at(ZoneOffset.UTC));
  }
}
