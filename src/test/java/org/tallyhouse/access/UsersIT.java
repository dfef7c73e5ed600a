package org.tallyhouse.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

class UsersIT extends ServerTest {
  private static final String PASSWORD = "{\"password\": \"%s\"}";

  private static String create(String role, String password) {
    String name = unique("user");
    String user = "{\"name\": \"%s\", \"password\": \"%s\", \"role\": \"%s\"}";
    assertThat(admin().post("/users", user.formatted(name, password, role)).status())
        .isEqualTo(201);
    return name;
  }

  @Test
  void requestWithoutCredentialsIsChallenged() {
    for (String path : List.of("/api/users", "/api/no-such-path")) {
      ApiClient.Reply reply = ApiClient.send(HttpRequest.newBuilder(server().http().resolve(path)));

      assertThat(reply.status()).isEqualTo(401);
      assertThat(reply.header("WWW-Authenticate")).startsWith("Basic");
      assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
    }
  }

  @Test
  void changedPasswordAndRemovedUserTakeEffect() {
    String name = create("viewer", "first pässword");
    admin().as(name, "first pässword").get("/audit").ok();

    admin().put("/users/" + name, PASSWORD.formatted("second:password")).ok();
    assertThat(admin().as(name, "first pässword").get("/audit").status()).isEqualTo(401);
    admin().as(name, "second:password").get("/audit").ok();

    admin().delete("/users/" + name).ok();
    assertThat(admin().as(name, "second:password").get("/audit").status()).isEqualTo(401);
    assertThat(admin().list("/audit?limit=2&subject=user%20" + name))
        .extracting(entry -> entry.getString("user") + " " + entry.getString("action"))
        .containsExactly("admin remove", "admin set password", "admin create");
  }

  @Test
  void userUnderARemovedUsersNameInheritsNothing() {
    String name = unique("erp");
    String node = unique("N");
    String user =
        "{\"name\": \"%s\", \"password\": \"long enough\", \"role\": \"integration\"}"
            .formatted(name);
    String integration = "{\"name\": \"%s\", \"users\": [\"%1$s\"]}".formatted(name);
    String sale = "<Items>" + StockXml.adjustment(node, "A", -1, "AdjustmentID='1'") + "</Items>";
    ApiClient client = admin().as(name, "long enough");

    for (int owner = 0; owner < 3; owner++) {
      admin().post("/users", user).ok();
      if (owner == 0) {
        admin().post("/external-systems", integration).ok();
      }
      assertThat(client.list("/inventory/loads")).isEmpty();
      assertThat(client.list("/errors")).isEmpty();
      assertThat(client.get("/inventory/loads/" + node + "-0").status()).isEqualTo(404);
      assertThat(client.post("/inventory/adjustments", sale).status())
          .isEqualTo(owner == 0 ? 200 : 409);

      String group = "YantraMessageGroupID='%s-%d'".formatted(node, owner);
      client.post("/inventory/loads", StockXml.file(node, group, StockXml.item("A", "many"))).ok();
      // The bad message is parked, and its EOF behind it.
      await().until(() -> client.list("/errors").size() == 2);
      assertThat(client.list("/inventory/loads")).hasSize(1);
      admin().delete("/users/" + name).ok();
    }

    assertThat(admin().list("/external-systems?text=" + name))
        .isNotEmpty()
        .allSatisfy(system -> assertThat(system.getJsonArray("users")).isEmpty());
  }

  @Test
  void wrongPasswordsDoNotLockOutTheRightOne() {
    String name = create("viewer", "the right one");
    for (int i = 0; i < 5; i++) {
      assertThat(admin().as(name, "guess " + i).get("/audit").status()).isEqualTo(401);
    }
    assertThat(admin().as(name, "the right one").get("/audit").status()).isEqualTo(200);
  }

  @Test
  void onlyAnAdminManagesUsers() {
    assertThat(newUser("operator").get("/users").status()).isEqualTo(403);
    assertThat(newUser("integration", "A").get("/audit").status()).isEqualTo(403);
    assertThat(admin().get("/users").ok().text()).contains("\"admin\"").doesNotContain("PBKDF2");
  }

  @Test
  void lastAdminStays() {
    assertThat(admin().delete("/users/admin").status()).isEqualTo(409);
    assertThat(admin().put("/users/admin", "{\"role\": \"viewer\"}").status()).isEqualTo(409);
  }

  @Test
  void badDetailsAreRefusedByName() {
    String user = "{\"name\": \"%s\", \"password\": \"long enough\", \"role\": \"%s\"}";
    assertThat(admin().post("/users", user.formatted("x", "boss")).json().getString("detail"))
        .startsWith("role \"boss\" is not one of");
    assertThat(admin().post("/users", user.formatted("admin", "viewer")).status()).isEqualTo(409);
    assertThat(admin().post("/users", "{\"name\": ").status()).isEqualTo(400);
    assertThat(admin().get("/users?limit=many").status()).isEqualTo(400);
    assertThat(admin().get("/no-such-path").json().getInt("status")).isEqualTo(404);
  }

  @Test
  void anotherSiteCannotPostThroughABrowser() {
    HttpRequest.Builder request =
        admin().request("/users/admin").header("Sec-Fetch-Site", "cross-site").DELETE();
    assertThat(ApiClient.send(request).status()).isEqualTo(403);
  }
}
