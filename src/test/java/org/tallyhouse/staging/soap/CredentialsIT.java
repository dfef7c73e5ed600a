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

import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tallyhouse.staging.soap.SoapClient.Answer;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

class CredentialsIT extends ServerTest {
  private static SoapClient client;

  @BeforeEach
  void createIntegration() {
    if (client == null) {
      client = new SoapClient(server(), unique("credentials"));
    }
  }

  private static String begin() {
    return element("BeginStagingTransaction", "ExternalSystemGuid", client.systemGuid);
  }

  private static String stamped(Duration age, String password) {
    Instant created = Instant.now().minus(age);
    return security(
        element("Timestamp", "Created", created, "Expires", created.plusSeconds(300))
            + token(client.user, password));
  }

  private static Answer basic(String password) {
    byte[] pair = (client.user + ":" + password).getBytes(UTF_8);
    return client.send(
        client
            .request(SOAP_11, envelope(SOAP_11, "", begin()).getBytes(UTF_8))
            .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair)));
  }

  @Test
  void replyHasATimestampOnlyIfTheRequestHadOne() {
    Answer plain = client.send(security(token(client.user, PASSWORD)), begin());
    Answer stamped = client.send(stamped(Duration.ZERO, PASSWORD), begin());
    Answer refused = client.send(stamped(Duration.ZERO, "wrong"), begin());

    assertThat(plain.http().ok().text()).doesNotContain("Security");
    assertThat(stamped.http().ok().text()).doesNotContain("Password", "mustUnderstand");
    assertThat(Instant.parse(stamped.text("Header/Security/Timestamp/Expires")))
        .isAfter(Instant.now());
    assertThat(refused.faultCode()).isEqualTo("AuthenticationFailed");
    assertThat(refused.http().status()).isEqualTo(500);
    assertThat(refused.all("Header/Security/Timestamp")).hasSize(1);
  }

  @Test
  void callerWithNoCredentialsIsChallengedForBasic() {
    ApiClient.Reply anonymous = client.send("", begin()).http();

    assertThat(anonymous.status()).isEqualTo(401);
    assertThat(anonymous.header("WWW-Authenticate")).startsWith("Basic");
    assertThat(basic("wrong").http().status()).isEqualTo(401);
    assertThat(basic(PASSWORD).text("TransactionGuid")).hasSize(36);
  }

  @Test
  void passwordIsCheckedBeforeTheBodyIsRead() {
    String broken = "<SetArticleData><Rows><Article></Rows></SetArticleData>";

    assertThat(client.send(security(token(unique("nobody"), "wrong")), broken).faultCode())
        .isEqualTo("AuthenticationFailed");
    assertThat(client.send(security(token(client.user, PASSWORD)), broken).faultCode())
        .isEqualTo("InvalidRequest");
  }

  @Test
  void whatCannotWorkGetsAFaultThatNamesTheFix() {
    Answer expired = client.send(stamped(Duration.ofMinutes(11), PASSWORD), begin());
    String digest =
        token(client.user, "AAAA").replace("<Password>", "<Password Type='x#PasswordDigest'>");
    Answer digested = client.send(security(digest), begin());
    Answer handshake =
        client.send(
            "", "<RequestSecurityToken xmlns='http://schemas.xmlsoap.org/ws/2005/02/trust'/>");

    assertThat(expired.text("StagingFault")).startsWith("TimestampExpired").contains("clock");
    assertThat(digested.text("StagingFault"))
        .startsWith("PasswordDigestNotSupported")
        .contains("PasswordText");
    assertThat(handshake.text("StagingFault"))
        .startsWith("SecureConversationNotSupported")
        .contains("EstablishSecurityContext");
    client.send(stamped(Duration.ofMinutes(9), PASSWORD), begin()).http().ok();
  }

  @Test
  void soap12RepliesAndFaultsAreAddressed() {
    String action = Contract.ACTION + "BeginStagingTransaction";
    String headers =
        "<Action xmlns='%s' e:mustUnderstand='1'>%s</Action><MessageID xmlns='%1$s'>urn:x:1</MessageID>"
                .formatted("http://www.w3.org/2005/08/addressing", action)
            + stamped(Duration.ZERO, PASSWORD);
    Function<String, Answer> send =
        body ->
            client.send(client.request(SOAP_12, envelope(SOAP_12, headers, body).getBytes(UTF_8)));

    Answer reply = send.apply(begin());
    Answer fault =
        send.apply(element("BeginStagingTransaction", "ExternalSystemGuid", UUID.randomUUID()));

    assertThat(reply.text("Header/Action")).isEqualTo(action + "Response");
    assertThat(fault.text("Header/Action")).isEqualTo(action + ":Fault:StagingFault");
    assertThat(client.wsdl()).contains(reply.text("Header/Action"), fault.text("Header/Action"));
    assertThat(fault.faultCode()).isEqualTo("UnknownExternalSystem");
    assertThat(fault.text("Code/Value")).endsWith(":Sender");
    for (Answer answer : List.of(reply, fault)) {
      assertThat(answer.text("Header/RelatesTo")).isEqualTo("urn:x:1");
      assertThat(answer.all("Header/Security/Timestamp")).hasSize(1);
      assertThat(answer.http().header("Content-Type")).startsWith("application/soap+xml");
    }
  }

  @Test
  void userSeesNothingOfAnotherIntegration() {
    SoapClient other = new SoapClient(server(), unique("other"));
    String transaction = client.begin();

    assertThat(other.status(transaction).faultCode()).isEqualTo("UnknownTransaction");
    assertThat(other.commit(transaction).faultCode()).isEqualTo("UnknownTransaction");
    assertThat(other.set(transaction, "Article").faultCode()).isEqualTo("UnknownTransaction");
    assertThat(other.results(transaction, "Article").faultCode()).isEqualTo("UnknownTransaction");
    for (String operation : List.of("BeginStagingTransaction", "GetArticleData")) {
      assertThat(other.call(operation, "ExternalSystemGuid", client.systemGuid).faultCode())
          .isEqualTo("UnknownExternalSystem");
    }

    admin()
        .put("/external-systems/" + other.systemId, "{\"imports\": [\"address\"], \"exports\": []}")
        .ok();
    assertThat(other.set(other.begin(), "Article").faultCode()).isEqualTo("AccessDenied");
    assertThat(other.set(other.begin(), "Address").text("SavedCount")).isEqualTo("0");
    assertThat(other.call("GetAddressData", "ExternalSystemGuid", other.systemGuid).faultCode())
        .isEqualTo("AccessDenied");
  }
}
