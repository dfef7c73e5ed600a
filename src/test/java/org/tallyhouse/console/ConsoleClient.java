package org.tallyhouse.console;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tallyhouse.testing.ApiClient;

/** Asks for the console's pages as a browser would, with no script. */
public final class ConsoleClient {

  private final URI console;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(new CookieManager())
          .build();

  public ConsoleClient(URI console) {
    this.console = console;
  }

  public ApiClient.Reply logIn(String user, String password) {
    Map<String, String> form = form("login", "Log in");
    form.putAll(Map.of("name", user, "password", password));
    return post("login", form);
  }

  public ApiClient.Reply get(String address) {
    return ApiClient.send(http, HttpRequest.newBuilder(console.resolve(address)));
  }

  /** What the browser would send if the button whose text starts so were pressed. */
  Map<String, String> form(String address, String button) {
    String form =
        Stream.of(get(address).ok().text().split("<form "))
            .filter(part -> part.contains("value=\"" + button))
            .findFirst()
            .orElseThrow();
    Map<String, String> fields = new LinkedHashMap<>();
    Pattern.compile("<input (?=[^>]*(type=\"hidden\"|value=\"" + button + "))[^>]*>")
        .matcher(form)
        .results()
        .forEach(input ->
            fields.put(attribute(input.group(), "name"), attribute(input.group(), "value")));
    return fields;
  }

  private static String attribute(String tag, String name) {
    return tag.replaceFirst(".* " + name + "=\"([^\"]*)\".*", "$1");
  }

  static String encode(Map<String, String> form) {
    return form.entrySet().stream()
        .map(field -> ApiClient.encode(field.getKey()) + "=" + ApiClient.encode(field.getValue()))
        .collect(Collectors.joining("&"));
  }

  ApiClient.Reply post(String address, Map<String, String> form) {
    return ApiClient.send(
        http,
        HttpRequest.newBuilder(console.resolve(address))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(encode(form))));
  }
}
