package org.tallyhouse.testing;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that drives the shared server from outside. It keeps apart by using names of its own. */
@ExtendWith(ArquillianExtension.class)
@RunAsClient
public abstract class ServerTest {
  private static final AtomicInteger NAMES = new AtomicInteger();

  protected static Installation server() {
    return SharedServer.installation();
  }

  protected static ApiClient admin() {
    return server().admin();
  }

  /** A name that no other test uses. */
  protected static String unique(String prefix) {
    return prefix + "-" + NAMES.incrementAndGet();
  }

  /** Creates a user, and returns their client. */
  protected static ApiClient newUser(String role, String... shipNodes) {
    String name = unique(role);
    JsonObject user =
        Json.createObjectBuilder()
            .add("name", name)
            .add("password", "password of " + name)
            .add("role", role)
            .add("shipNodes", Json.createArrayBuilder(List.of(shipNodes)))
            .build();
    admin().post("/users", user.toString()).ok();
    return admin().as(name, "password of " + name);
  }
}
