package org.tallyhouse.staging.soap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.staging.soap.contract.SoapVersion;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Sends hand-written SOAP for a new integration, and holds every reply to the published schema. */
public final class SoapClient {
  static final String PASSWORD = " pässword & more";

  private static final String USER =
      "{\"name\": \"%s\", \"password\": \"%s\", \"role\": \"integration\"}";
  private static final String SYSTEM = "{\"name\": \"%s\", \"users\": [\"%1$s\"], \"exports\": %s}";
  private static final String ALL =
      "[\"Article\", \"Address\", \"Customer\", \"Order\", \"OrderLine\", \"Payment\", \"Supply\"]";

  /** A reply or a fault. Its paths are XPath with no namespaces. */
  public record Answer(ApiClient.Reply http, Document xml) {
    public List<String> all(String path) {
      try {
        NodeList nodes =
            (NodeList)
                XPathFactory.newDefaultInstance()
                    .newXPath()
                    .evaluate(
                        "//" + path.replaceAll("\\w+", "*[local-name()='$0']"),
                        xml,
                        XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
            .mapToObj(i -> nodes.item(i).getTextContent())
            .toList();
      } catch (XPathExpressionException e) {
        throw new IllegalArgumentException(e);
      }
    }

    public String text(String path) {
      List<String> texts = all(path);
      assertThat(texts).as("%s in %s", path, http.text()).hasSize(1);
      return texts.getFirst();
    }

    public String faultCode() {
      return text("StagingFault/Code");
    }
  }

  private final Installation server;
  private final Schema schema;
  private final Consumer<ApiClient.Reply> screen;
  private final String password;
  final String user;
  final String systemGuid;
  final int systemId;

  /** Creates a user and an integration of this name, which may import and export everything. */
  public SoapClient(Installation server, String name) {
    this(server, server.admin(), name, PASSWORD);
  }

  public SoapClient(Installation server, ApiClient admin, String name, String password) {
    this.server = server;
    this.screen = _ -> {};
    this.user = name;
    this.password = password;
    admin.post("/users", USER.formatted(name, password)).ok();
    JsonObject system = admin.post("/external-systems", SYSTEM.formatted(name, ALL)).ok().json();
    this.systemGuid = system.getString("externalSystemGuid");
    this.systemId = system.getInt("externalSystemId");
    Node types =
        parse(wsdl()).getElementsByTagNameNS(XMLConstants.W3C_XML_SCHEMA_NS_URI, "schema").item(0);
    try {
      this.schema = SchemaFactory.newDefaultInstance().newSchema(new DOMSource(types));
    } catch (SAXException e) {
      throw new AssertionError(e);
    }
  }

  private SoapClient(SoapClient twin, Installation server, Consumer<ApiClient.Reply> screen) {
    this.server = server;
    this.screen = screen;
    this.schema = twin.schema;
    this.password = twin.password;
    this.user = twin.user;
    this.systemGuid = twin.systemGuid;
    this.systemId = twin.systemId;
  }

  /** The same integration, calling another server of the same database. */
  public SoapClient at(Installation other) {
    return at(other, screen);
  }

  /** As {@link #at(Installation)}, with a first look at each reply. */
  public SoapClient at(Installation other, Consumer<ApiClient.Reply> firstLook) {
    return new SoapClient(this, other, firstLook);
  }

  public String systemGuid() {
    return systemGuid;
  }

  String wsdl() {
    URI address = server.http().resolve(SoapVersion.SOAP_11.path + "?wsdl");
    return ApiClient.send(HttpRequest.newBuilder(address)).ok().text();
  }

  /** An element whose children are given as names and texts in turn. */
  public static String element(String name, Object... children) {
    StringBuilder xml = new StringBuilder("<" + name + ">");
    for (int i = 0; i < children.length; i += 2) {
      xml.append('<').append(children[i]).append('>').append(children[i + 1]);
      xml.append("</").append(children[i]).append('>');
    }
    return xml.append("</").append(name).append('>').toString();
  }

  public String begin() {
    return call("BeginStagingTransaction", "ExternalSystemGuid", systemGuid)
        .text("TransactionGuid");
  }

  public Answer set(String transaction, String entity, String... rows) {
    return call(
        "Set" + entity + "Data", "TransactionGuid", transaction, "Rows", String.join("", rows));
  }

  public Answer commit(String transaction) {
    return call("CommitStagingTransaction", "TransactionGuid", transaction);
  }

  public Answer status(String transaction) {
    return call("GetStagingTransactionStatus", "TransactionGuid", transaction);
  }

  /** Commits, and returns the status once the transaction is processed. */
  public Answer process(String transaction) {
    commit(transaction).http().ok();
    return await()
        .atMost(Duration.ofSeconds(Long.getLong("test.patience.seconds", 180)))
        .until(
            () -> status(transaction),
            status -> status.text("ProcessingStatus").equals("Processed"));
  }

  public Answer results(String transaction, String entity) {
    return call("Get" + entity + "DataProcessingResult", "TransactionGuid", transaction);
  }

  /** Calls over SOAP 1.1 with a UsernameToken. */
  public Answer call(String operation, Object... parameters) {
    return send(security(token(user, password)), element(operation, parameters));
  }

  Answer send(String headers, String body) {
    return send(
        request(SoapVersion.SOAP_11, envelope(SoapVersion.SOAP_11, headers, body).getBytes(UTF_8)));
  }

  Answer send(HttpRequest.Builder request) {
    ApiClient.Reply reply = ApiClient.send(request);
    screen.accept(reply);
    Document xml = parse(reply.text());
    try {
      Node content = xml.getElementsByTagNameNS(Contract.NAMESPACE, "*").item(0);
      assertThat(content).as(reply.text()).isNotNull();
      schema.newValidator().validate(new DOMSource(content));
    } catch (SAXException | IOException e) {
      throw new AssertionError("The WSDL does not describe " + reply.text(), e);
    }
    return new Answer(reply, xml);
  }

  HttpRequest.Builder request(SoapVersion version, byte[] body) {
    return HttpRequest.newBuilder(server.http().resolve(version.path))
        .header("Content-Type", version.contentType)
        .POST(HttpRequest.BodyPublishers.ofByteArray(body));
  }

  static String envelope(SoapVersion version, String headers, String body) {
    return "<e:Envelope xmlns:e='%s' xmlns='%s'><e:Header>%s</e:Header><e:Body>%s</e:Body></e:Envelope>"
        .formatted(version.namespace, Contract.NAMESPACE, headers, body);
  }

  static String security(String content) {
    return "<Security xmlns='"
        + Contract.WSSE
        + "' e:mustUnderstand='1'>"
        + content
        + "</Security>";
  }

  static String token(String user, String password) {
    return element("UsernameToken", "Username", user, "Password", password.replace("&", "&amp;"));
  }

  static Document parse(String xml) {
    try {
      return DocumentBuilderFactory.newDefaultNSInstance()
          .newDocumentBuilder()
          .parse(new InputSource(new StringReader(xml)));
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw new AssertionError("Not XML: " + xml, e);
    }
  }
}
