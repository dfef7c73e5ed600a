package org.tallyhouse.subscriptions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;
import org.tallyhouse.inventory.changes.Mirror;
import org.tallyhouse.testing.ApiClient;

/** A shop's endpoint on loopback. It verifies each call with Standard Webhooks' own library. */
public final class WebhookReceiver implements AutoCloseable {
  public static final String SECRET_REPLY = "a reply that must never be shown";

  /** One call whose signature was right. */
  public record Call(String id, String body, Map<String, List<String>> headers) {
    public JsonObject event() {
      return Json.createReader(new StringReader(body)).readObject();
    }

    public boolean isSignedWith(String secret) {
      try {
        new Webhook(secret).verify(body, headers);
        return true;
      } catch (Exception _) {
        return false;
      }
    }
  }

  /** What the events that were answered with 2xx add up to. */
  public final Mirror mirror = new Mirror();

  /** The latest calls. */
  public final Deque<Call> calls = new ConcurrentLinkedDeque<>();

  /** Gives the status for a call, and may take its time. */
  public volatile ToIntFunction<Call> answer = _ -> 204;

  public volatile String secret = "";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public WebhookReceiver() throws IOException {
    this(HttpServer.create());
  }

  WebhookReceiver(HttpServer unbound) throws IOException {
    server = unbound;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public String url() {
    return "http://localhost:" + server.getAddress().getPort() + "/stock?token=t0ken";
  }

  /** Subscribes this receiver over REST, and returns the subscription's path. */
  public String subscribe(ApiClient admin, String name, String... shipNodes) {
    JsonObject details =
        Json.createObjectBuilder()
            .add("name", name)
            .add("events", Json.createArrayBuilder().add("stock"))
            .add("url", url())
            .add("shipNodes", Json.createArrayBuilder(List.of(shipNodes)))
            .build();
    JsonObject made = admin.post("/subscriptions", details.toString()).ok().json();
    secret = made.getString("secret");
    return "/subscriptions/" + made.get("id");
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Map<String, List<String>> headers = new HashMap<>();
      exchange
          .getRequestHeaders()
          .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
      Call call =
          new Call(
              exchange.getRequestHeaders().getFirst("webhook-id"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8),
              headers);
      int status = call.isSignedWith(secret) ? take(call) : 401;
      byte[] reply = SECRET_REPLY.getBytes(UTF_8);
      exchange.getResponseHeaders().add("Location", url());
      exchange.sendResponseHeaders(status, status == 204 ? -1 : reply.length);
      if (status != 204) {
        exchange.getResponseBody().write(reply);
      }
    }
  }

  private int take(Call call) {
    calls.add(call);
    if (calls.size() > 100) {
      calls.poll();
    }
    int status = answer.applyAsInt(call);
    if (status / 100 == 2) {
      mirror.takeEvent(call.event());
    }
    return status;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
