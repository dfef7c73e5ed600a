package org.tallyhouse.access;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

class ExternalSystemsIT extends ServerTest {
  private static final String PATH = "/external-systems";

  private static ApiClient.Reply create(String name, String more) {
    return admin().post(PATH, "{\"name\": \"%s\"%s}".formatted(name, more));
  }

  @Test
  void newIntegrationImportsAllAndExportsNothing() {
    String name = unique("ERP");
    ApiClient.Reply reply = create(name, ", \"description\": \"Nightly\", \"users\": [\"admin\"]");
    JsonObject created = reply.json();

    assertThat(reply.status()).isEqualTo(201);
    assertThat(created.getString("externalSystemGuid")).matches("[-0-9a-f]{36}");
    assertThat(created.getString("description")).isEqualTo("Nightly");
    assertThat(created.getJsonArray("imports")).hasSize(7);
    assertThat(created.getJsonArray("exports")).isEmpty();
    assertThat(admin().list(PATH + "?limit=1")).contains(created);
  }

  @Test
  void changeTouchesOnlyWhatItNamesAndARemovedUserLeaves() {
    String user = unique("leaver");
    admin()
        .post(
            "/users",
            "{\"name\": \"%s\", \"password\": \"long enough\", \"role\": \"viewer\"}"
                .formatted(user))
        .ok();
    String more = ", \"description\": \"Kept\", \"users\": [\"admin\", \"%s\"]".formatted(user);
    String path = PATH + "/" + create(unique("shop"), more).ok().json().getInt("externalSystemId");

    assertThat(admin().as(user, "long enough").put(path, "{}").status()).isEqualTo(403);
    admin().put(path, "{\"exports\": [\"article\"]}").ok();
    admin().delete("/users/" + user).ok();

    assertThat(admin().get(path).ok().text())
        .contains("\"description\":\"Kept\"", "\"exports\":[\"Article\"]", "\"users\":[\"admin\"]");
  }

  @Test
  void badDetailsAreRefusedByName() {
    String name = unique("twice");

    assertThat(create(name, ", \"users\": [\"nobody\"]").text())
        .contains("nobody", "is not a user");
    assertThat(create(name, ", \"imports\": [\"Colour\"]").text())
        .contains("Colour", "is not one of");
    assertThat(create(" ", "").status()).isEqualTo(400);
    assertThat(create(name, "").status()).isEqualTo(201);
    assertThat(create(name.toUpperCase(Locale.ROOT), "").status()).isEqualTo(409);
    assertThat(admin().get(PATH + "/999999").status()).isEqualTo(404);
  }
}
