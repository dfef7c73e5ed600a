package org.tallyhouse.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Calls the REST API as one user. */
public final class ApiClient {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A reply of any status. */
  public record Reply(int status, String text, HttpHeaders headers) {
    public JsonObject json() {
      return Json.createReader(new StringReader(text)).readObject();
    }

    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    /** This reply, which must be a success. */
    public Reply ok() {
      if (status / 100 != 2) {
        throw new AssertionError("HTTP " + status + ": " + text);
      }
      return this;
    }
  }

  private final URI server;
  private final String authorization;

  public ApiClient(URI server, String user, String password) {
    this.server = server;
    this.authorization =
        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  public ApiClient as(String user, String password) {
    return new ApiClient(server, user, password);
  }

  /** A text as a query's value or a path's segment. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public Reply get(String path) {
    return send(request(path));
  }

  /** The JSON object at a path, which must be there. */
  public JsonObject json(String path) {
    return get(path).ok().json();
  }

  /** The items of all pages of a list. */
  public List<JsonObject> list(String path) {
    List<JsonObject> items = new ArrayList<>();
    String after = "";
    do {
      JsonObject page = json(path + (path.contains("?") ? "&" : "?") + "after=" + after);
      items.addAll(page.getJsonArray("items").getValuesAs(JsonObject.class));
      after = page.getString("next", "");
    } while (!after.isEmpty());
    return items;
  }

  public String csv(String path) {
    return send(request(path).header("Accept", "text/csv")).ok().text();
  }

  /** As {@link #csv}, for a list too long to hold. */
  public Reader streamCsv(String path) {
    HttpRequest request = request(path).header("Accept", "text/csv").build();
    return new InputStreamReader(
        HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream()).join().body(), UTF_8);
  }

  public Reply post(String path) {
    return send(request(path).POST(BodyPublishers.noBody()));
  }

  /** Posts JSON or XML, whichever the body is. */
  public Reply post(String path, String body) {
    return send("POST", path, typeOf(body), BodyPublishers.ofString(body));
  }

  public Reply put(String path, String body) {
    return send("PUT", path, typeOf(body), BodyPublishers.ofString(body));
  }

  public Reply delete(String path) {
    return send(request(path).DELETE());
  }

  public Reply send(String method, String path, String contentType, BodyPublisher body) {
    return send(request(path).header("Content-Type", contentType).method(method, body));
  }

  /** A request for a path under /api, for a test to add to. */
  public HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(server.resolve("/api" + path))
        .timeout(Duration.ofMinutes(2))
        .header("Authorization", authorization);
  }

  public static Reply send(HttpRequest.Builder request) {
    return send(HTTP, request);
  }

  public static Reply send(HttpClient client, HttpRequest.Builder request) {
    try {
      HttpResponse<String> reply =
          client.send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Reply(reply.statusCode(), reply.body(), reply.headers());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String typeOf(String body) {
    return body.stripLeading().startsWith("{") ? "application/json" : "application/xml";
  }
}
