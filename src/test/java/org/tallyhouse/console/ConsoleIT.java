package org.tallyhouse.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

/** What the server enforces, whatever the browser does. */
class ConsoleIT extends ServerTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>#{7*7}";

  private final StockClient stock = new StockClient(server());

  private static ConsoleClient as(String role, String name) {
    admin()
        .post(
            "/users",
            "{\"name\": \"%s\", \"password\": \"password\", \"role\": \"%s\"}"
                .formatted(name, role))
        .ok();
    ConsoleClient client = new ConsoleClient(server().http());
    assertThat(client.logIn(name, "password").status())
        .isEqualTo(role.equals("integration") ? 403 : 303);
    return client;
  }

  private static ConsoleClient as(String role) {
    return as(role, unique(role));
  }

  private String reportedLoad() {
    return stock
        .sync(StockXml.file(unique("N"), "", StockXml.items(0, 60, 3)))
        .getString("groupId");
  }

  @Test
  void everyPageNeedsALoginAndShowsItselfWithOne() throws IOException {
    ConsoleClient stranger = as("integration");
    ConsoleClient viewer = as("viewer");
    try (Stream<Path> files = Files.list(Path.of("src/main/webapp"))) {
      List<String> pages =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".xhtml") && !name.equals("login.xhtml"))
              .toList();
      assertThat(pages).hasSizeGreaterThan(20);
      for (String page : pages) {
        String address = page.replace(".xhtml", "");
        assertThat(stranger.get(page).header("Location")).as(page).startsWith("login");
        assertThat(stranger.get(address).header("Location")).as(page).startsWith("login");
        ApiClient.Reply reply = viewer.get(address + "?id=1&after=");
        assertThat(reply.status()).as(page).isIn(200, 400, 403, 404);
        assertThat(reply.text()).as(page).contains("<h1>");
        assertThat(reply.header("Content-Security-Policy"))
            .contains("default-src 'none'")
            .doesNotContain("unsafe");
      }
    }
    assertThat(stranger.get("/").header("Location")).isEqualTo("login");
    assertThat(Stream.of("nowhere", "assets/", "assets/no.css", "no.xhtml", "WEB-INF/frame.xhtml"))
        .allMatch(missing -> viewer.get(missing).status() == 404);
    assertThat(viewer.get("/").ok().text()).contains("<h1>Overview</h1>");
  }

  @Test
  void cookiesAreHiddenFromScriptsAndOtherSites() {
    assertThat(new ConsoleClient(server().http()).get("login").headers().allValues("Set-Cookie"))
        .isNotEmpty()
        .allMatch(cookie -> cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"));
    HttpRequest.Builder proxied =
        HttpRequest.newBuilder(server().http().resolve("login"))
            .header("X-Forwarded-For", "192.0.2.1")
            .header("X-Forwarded-Proto", "https");
    assertThat(ApiClient.send(proxied).headers().allValues("Set-Cookie"))
        .anyMatch(cookie -> cookie.startsWith("__Host-") && cookie.contains("Secure"));
  }

  @Test
  void aFormCountsOnlyWithItsSessionsCsrfTokenAndFromAnOperator() {
    String group = reportedLoad();
    String page = "load?id=" + group;
    ConsoleClient operator = as("operator");
    ConsoleClient viewer = as("viewer");
    Map<String, String> form = operator.form(page, "Apply");

    assertThat(as("operator").post(page, form).status()).isEqualTo(403);
    assertThat(operator.get(page + "&" + ConsoleClient.encode(form)).status()).isEqualTo(400);
    Map<String, String> viewers = new HashMap<>(form);
    viewers.put("csrfToken", viewer.form("logout", "Log out").get("csrfToken"));
    assertThat(viewer.post(page, viewers).status()).isEqualTo(403);
    assertThat(stock.settled(group).getString("state")).isEqualTo("REPORTED");

    assertThat(operator.post(page, form).status()).isEqualTo(303);
    assertThat(stock.settled(group).getString("state")).isEqualTo("APPLIED");
    ApiClient.Reply again = operator.post(page, form);
    assertThat(again.status()).isEqualTo(409);
    assertThat(again.text()).contains("Nothing was done");
  }

  @Test
  void aSessionEndsWithALogoutANewPasswordOrItsUser() {
    List<String> names = List.of(unique("u"), unique("u"), unique("u"));
    List<ConsoleClient> clients = names.stream().map(name -> as("viewer", name)).toList();
    clients.forEach(client -> client.get("loads").ok());

    clients.get(0).post("logout", clients.get(0).form("logout", "Log out"));
    admin().put("/users/" + names.get(1), "{\"password\": \"another one\"}").ok();
    admin().delete("/users/" + names.get(2)).ok();

    assertThat(clients).allMatch(client -> client.get("loads").status() == 303);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"//example.org", "https://example.org", "/\\example.org", "loads\r\nX: y"})
  void aLoginLeadsOnlyToTheConsole(String next) {
    ConsoleClient client = new ConsoleClient(server().http());
    Map<String, String> form = client.form("login", "Log in");
    form.putAll(Map.of("name", "admin", "password", server().secret("admin-password")));

    assertThat(client.post("login?next=" + ApiClient.encode(next), form).header("Location"))
        .isEqualTo("overview");
  }

  @Test
  void sendersTextStaysText() {
    String escaped = MARKUP.replace("<", "&lt;");
    String node = unique(escaped);
    String applied =
        stock
            .sync(
                StockXml.file(
                    node,
                    StockXml.COMPLETE + " ReasonText='" + escaped + "'",
                    StockXml.item("=" + escaped, 1)))
            .getString("groupId");
    String waiting =
        stock.sync(StockXml.file(node, "", StockXml.item(escaped, escaped))).getString("groupId");
    String error =
        admin().list("/errors?groupId=" + waiting).stream()
            .filter(one -> one.getString("messageType").equals("Items"))
            .findAny()
            .orElseThrow()
            .get("id")
            .toString();
    String item = ApiClient.encode("=" + MARKUP);
    ConsoleClient operator = as("operator");

    for (String page :
        List.of(
            "loads",
            "nodes?text=onerror",
            "load?id=" + applied,
            "load?tab=items&id=" + applied,
            "stock?item=" + item,
            "item?id=" + item,
            "item?tab=history&id=" + item,
            "adjust?ItemID=" + item,
            "errors?load=" + waiting,
            "error?id=" + error,
            "orders?from=" + item)) {
      assertThat(operator.get(page).text())
          .as(page)
          .contains("onerror=alert(1)", "#{7*7}")
          .doesNotContain("<img src=x");
    }
    assertThat(operator.get("load?download=csv&id=" + applied).text())
        .startsWith("ItemID,")
        .contains("'=<img");
    admin().post("/inventory/loads/" + waiting + "/cancel").ok();
  }

  @Test
  void ignoringAllThatMatchSparesWhatCameAfterThePage() {
    String mistake = unique("mistake");
    Supplier<String> send =
        () ->
            stock
                .sync(StockXml.file(unique("N"), "", StockXml.item("A", mistake + "x")))
                .getString("groupId");
    String seen = send.get();
    ConsoleClient operator = as("operator");
    String page = "errors?text=" + mistake + "x";
    Map<String, String> form = operator.form(page, "Ignore 1 error");
    String later = send.get();

    operator.post(page, form);

    assertThat(operator.get(page).text()).contains("Of 1 error, 0 fixed, 1 ignored");
    assertThat(stock.settled(seen).getString("state")).isEqualTo("REPORTED");
    assertThat(stock.settled(later).getString("state")).isEqualTo("WAITING");
    admin().post("/inventory/loads/" + later + "/cancel").ok();
  }

  @Test
  void theEditorSavesItsLongestMessageInAnyScript() {
    String node = unique("N");
    String load = stock.sync(StockXml.file(node, "", StockXml.item("A", "x"))).getString("groupId");
    String page =
        "error?id="
            + admin().list("/errors?groupId=" + load).stream()
                .filter(one -> one.getString("messageType").equals("Items"))
                .findAny()
                .orElseThrow()
                .get("id");
    ConsoleClient operator = as("operator");
    Map<String, String> form = operator.form(page, "Save and reprocess");
    form.put(
        "xml",
        StockXml.message(
            load, node, "", StockXml.item("A", 1) + "<!--" + "倉".repeat(2_900_000) + "-->"));

    operator.post(page, form);

    await().until(() -> stock.settled(load).getString("state").equals("REPORTED"));
  }
}
