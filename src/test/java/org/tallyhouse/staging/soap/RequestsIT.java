package org.tallyhouse.staging.soap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.staging.soap.SoapClient.PASSWORD;
import static org.tallyhouse.staging.soap.SoapClient.element;
import static org.tallyhouse.staging.soap.SoapClient.envelope;
import static org.tallyhouse.staging.soap.SoapClient.security;
import static org.tallyhouse.staging.soap.SoapClient.token;
import static org.tallyhouse.staging.soap.contract.SoapVersion.SOAP_11;
import static org.tallyhouse.staging.soap.contract.SoapVersion.SOAP_12;

import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tallyhouse.staging.soap.SoapClient.Answer;
import org.tallyhouse.staging.soap.contract.SoapVersion;
import org.tallyhouse.testing.ServerTest;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** What the endpoint makes of requests, well and badly formed. */
class RequestsIT extends ServerTest {
  private static final String NIL =
      " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'";
  private static SoapClient client;

  @BeforeEach
  void createIntegration() {
    if (client == null) {
      client = new SoapClient(server(), unique("requests"));
    }
  }

  private static String signed(SoapVersion version, String body) {
    return envelope(version, security(token(client.user, PASSWORD)), body);
  }

  @Test
  void everyPublishedOperationAnswersToItsAction() {
    NodeList operations =
        SoapClient.parse(client.wsdl())
            .getElementsByTagNameNS("http://schemas.xmlsoap.org/wsdl/soap/", "operation");
    assertThat(operations.getLength()).isEqualTo(4 + 3 * 7);

    for (int i = 0; i < operations.getLength(); i++) {
      String name = ((Element) operations.item(i).getParentNode()).getAttribute("name");
      String body =
          name.matches("Begin.*|Get.*Data")
              ? element(name, "ExternalSystemGuid", client.systemGuid)
              : element(name, "TransactionGuid", client.begin()).replace("</Set", "<Rows/></Set");
      Answer answer =
          client.send(
              client
                  .request(SOAP_11, signed(SOAP_11, body).getBytes(UTF_8))
                  .header(
                      "SOAPAction",
                      '"' + ((Element) operations.item(i)).getAttribute("soapAction") + '"'));
      assertThat(answer.all("Body/" + name + "Response")).as(answer.http().text()).hasSize(1);
    }
  }

  @Test
  void soap12AddressAnswersInTheVersionOfTheRequest() {
    for (SoapVersion version : SoapVersion.values()) {
      String xml =
          signed(
              version, element("BeginStagingTransaction", "ExternalSystemGuid", client.systemGuid));
      Answer answer =
          client.send(
              client
                  .request(SOAP_12, xml.getBytes(UTF_8))
                  .setHeader("Content-Type", version.contentType));

      assertThat(answer.http().ok().text()).contains(version.namespace);
    }
  }

  @Test
  void oddRowsAreRejectedOneByOne() {
    Answer answer =
        client.set(
            client.begin(),
            "Order",
            "<Order><OrderNo>1</OrderNo><enterprisecode>E</enterprisecode><OrderDate"
                + NIL
                + "/></Order>",
            element(
                "Order",
                "EnterpriseCode",
                "E",
                "OrderNo",
                "2",
                "OrderDate",
                "31.02.2027",
                "Colour",
                "red"),
            element("Article", "ArticleNo", "3"),
            "<Order Status='New'><EnterpriseCode>E</EnterpriseCode><OrderNo>4</OrderNo></Order>",
            element("Order", "EnterpriseCode", "E", "OrderNo", "5", "Status", "<Code>New</Code>"),
            "<Order xmlns=''><EnterpriseCode>E</EnterpriseCode><OrderNo><![CDATA[<6>]]></OrderNo></Order>");

    assertThat(answer.text("SavedCount")).isEqualTo("2");
    assertThat(answer.all("RowNumber")).containsExactly("2", "3", "4", "5");
    assertThat(answer.all("Key")).containsExactly("E/2", "", "E/4", "E/5");
    assertThat(answer.all("Error"))
        .containsExactly(
            "OrderDate \"31.02.2027\" is not a date; write it year first with four digits, as 2027-02-01.",
            "Order has no field Colour.",
            "The row is named Article; this call takes rows named Order.",
            "Status is an attribute; send each field as an element.",
            "Status holds elements; a field holds only text.");
  }

  @Test
  void textArrivesInWhateverEncodingTheXmlDeclares() {
    for (String encoding : List.of("UTF-8", "UTF-16", "windows-1252")) {
      String body =
          element(
              "SetArticleData",
              "TransactionGuid",
              client.begin(),
              "Rows",
              element("Article", "ArticleNo", "Größe €"));
      String xml = "<?xml version='1.0' encoding='" + encoding + "'?>" + signed(SOAP_11, body);
      Answer answer =
          client.send(
              client
                  .request(SOAP_11, xml.getBytes(Charset.forName(encoding)))
                  .setHeader("Content-Type", "text/xml"));

      assertThat(answer.text("Key")).as(encoding).isEqualTo("Größe €");
    }
  }

  @Test
  void callOverALimitSavesNothing() {
    String transaction = client.begin();
    String row = element("Address", "AddressNo", "1");
    byte[] huge =
        signed(
                SOAP_11,
                element(
                    "SetAddressData",
                    "TransactionGuid",
                    transaction,
                    "Rows",
                    row + "<!-- -->".repeat(9 << 20)))
            .getBytes(UTF_8);

    assertThat(client.set(transaction, "Address", row.repeat(10_001)).faultCode())
        .isEqualTo("TooManyRows");
    assertThat(client.set(transaction, "Address", row.repeat(50_000)).text("StagingFault"))
        .startsWith("TooManyRows")
        .contains("at most 10000 rows");
    assertThat(client.set(transaction, "Address", row.repeat(50_001)).text("StagingFault"))
        .startsWith("TooManyRows")
        .contains("over 50000 rows");
    assertThat(client.set(transaction, "Address", row.repeat(60_000)).text("StagingFault"))
        .startsWith("TooManyRows");
    HttpRequest.Builder chunked =
        client
            .request(SOAP_11, huge)
            .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(huge)));
    assertThat(client.send(chunked).faultCode()).isEqualTo("RequestTooLarge");
    assertThat(client.status(transaction).all("EntityCounts")).isEmpty();
  }

  @Test
  void badRequestGetsATypedFaultThatNamesTheCause() {
    String transaction = client.begin();
    Map<String, Answer> answers =
        Map.of(
            "TransactionGuid \"7\" is not a GUID", client.status("7"),
            "The parameter Guid is unknown",
                client.call("CommitStagingTransaction", "Guid", transaction),
            "Rows is required", client.call("SetArticleData", "TransactionGuid", transaction),
            "is not an operation", client.call("SetColourData"),
            "Take \"10001\"",
                client.call(
                    "GetArticleData", "ExternalSystemGuid", client.systemGuid, "Take", 10_001),
            "Cursor \"x\"",
                client.call(
                    "GetArticleData", "ExternalSystemGuid", client.systemGuid, "Cursor", "x"),
            "in the future",
                client.call(
                    "BeginStagingTransaction",
                    "ExternalSystemGuid",
                    client.systemGuid,
                    "SnapshotTime",
                    "2999-01-01T00:00:00Z"),
            "not well-formed", client.send(client.request(SOAP_11, "{}".getBytes(UTF_8))),
            "DOCTYPE",
                client.send(
                    client.request(
                        SOAP_11, ("<!DOCTYPE x>" + signed(SOAP_11, "<a/>")).getBytes(UTF_8))),
            "StagingTablesService12",
                client.send(client.request(SOAP_11, signed(SOAP_12, "<a/>").getBytes(UTF_8))));

    answers.forEach((cause, answer) -> {
      assertThat(answer.faultCode()).isEqualTo("InvalidRequest");
      assertThat(answer.text("StagingFault/Message")).contains(cause).doesNotContain("Exception");
    });
  }

  @Test
  void headerThatMustBeUnderstoodIsNotPassedOver() {
    Answer answer =
        client.send(
            security(token(client.user, PASSWORD)) + "<Rule xmlns='urn:x' e:mustUnderstand='1'/>",
            element("BeginStagingTransaction", "ExternalSystemGuid", client.systemGuid));

    assertThat(answer.text("faultcode")).endsWith(":MustUnderstand");
  }

  @Test
  void defaultPageFitsTheQuotaOfWcf() {
    String transaction = client.begin();
    String wide = "&amp;€".repeat(110);
    client.set(
        transaction,
        "Article",
        element("Article", "ArticleNo", wide, "Name", wide, "Price", wide).repeat(150));

    Answer page = client.results(transaction, "Article");

    assertThat(page.http().text().getBytes(UTF_8).length).isBetween(15_000, 64_000);
    assertThat(page.text("TotalCount")).isEqualTo("150");
    assertThat(page.text("HasMore")).isEqualTo("true");
    assertThat(page.all("RowResult")).hasSize(Integer.parseInt(page.text("NextSkip")));
  }

  @Test
  void bytesThatTheEncodingLacksFailTheCallWhereverTheyAre() {
    for (int rowsBefore : List.of(0, 3000)) {
      String transaction = client.begin();
      String rows =
          (element("Article", "ArticleNo", "1") + "\n").repeat(rowsBefore)
              + element("Article", "ArticleNo", "髙-1");
      String xml =
          signed(SOAP_11, element("SetArticleData", "TransactionGuid", transaction, "Rows", rows));
      // The password is not ASCII, and must get through.
      byte[] bytes = xml.replace("ä", "&#228;").getBytes(Charset.forName("windows-31j"));
      long line = xml.substring(0, xml.indexOf('髙')).lines().count();

      Answer answer =
          client.send(
              client
                  .request(SOAP_11, bytes)
                  .setHeader("Content-Type", "text/xml; charset=Shift_JIS"));

      assertThat(answer.faultCode()).isEqualTo("InvalidRequest");
      assertThat(answer.text("Message")).contains("not valid Shift_JIS at line " + line + ":");
      assertThat(client.results(transaction, "Article").all("Key")).isEmpty();
    }
  }

  @Test
  void floatNoiseIsNoFifthPlace() {
    Answer answer =
        client.set(
            client.begin(),
            "Article",
            element("Article", "ArticleNo", "1", "Name", "Tea", "Price", "0.5600000000000005"),
            element("Article", "ArticleNo", "2", "Name", "Tea", "Price", "0.56001"));

    assertThat(answer.text("SavedCount")).isEqualTo("1");
    assertThat(answer.text("Error")).contains("\"0.56001\" has more than 4 decimal places");
  }
}
