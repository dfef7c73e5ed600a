import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Keeps a shop's copy of the stock in step, by following the change feed. It can be stopped at any
 * moment, and goes on from there.
 *
 * <p>Arguments: the server's address, and the file for the copy. The user is in TALLYHOUSE_USER and
 * the password in TALLYHOUSE_PASSWORD.
 *
 * <p>The file has the cursor in its first line, and then a quantity and its supply in each line. A
 * real shop would write the changes and the cursor to its database, in one transaction.
 */
public final class ShopMirror {
  /** The fields that do not tell which supply is meant. */
  private static final Set<String> VALUES =
      Set.of("quantity", "availabilityType", "held", "new", "cause", "time");

  /** The changes after the cursor are no longer kept. */
  private static final class Expired extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final HttpClient http = HttpClient.newHttpClient();
  private final URI server;
  private final Path file;
  private final Map<String, String> quantities = new TreeMap<>();
  private String cursor = "";

  private ShopMirror(URI server, Path file) throws IOException {
    this.server = server;
    this.file = file;
    if (Files.exists(file)) {
      List<String> lines = Files.readAllLines(file);
      cursor = lines.get(0);
      for (String line : lines.subList(1, lines.size())) {
        String[] parts = line.split("\t", 2);
        quantities.put(parts[1], parts[0]);
      }
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    ShopMirror mirror = new ShopMirror(URI.create(args[0]), Path.of(args[1]));
    while (true) {
      try {
        mirror.step();
      } catch (Expired _) {
        mirror.cursor = "";
      } catch (IOException e) {
        System.err.println("Trying again in five seconds: " + e);
        Thread.sleep(5000);
      }
    }
  }

  private void step() throws IOException, InterruptedException {
    if (cursor.isEmpty()) {
      copyAll();
      save();
    }
    JsonObject page = get("changes?limit=1000&wait=30&after=" + cursor);
    for (JsonObject change : items(page)) {
      take(change);
      System.out.printf(
          "%s at %s: %s -> %s%n",
          change.getString("itemId"),
          change.getString("shipNode"),
          change.get("held"),
          change.get("new"));
    }
    cursor = page.getString("next");
    save();
  }

  /** The cursor is taken first, so whatever changes during the copying comes again after it. */
  private void copyAll() throws IOException, InterruptedException {
    String before = get("changes?after=now").getString("next");
    quantities.clear();
    String after = "";
    do {
      JsonObject page = get("supplies?limit=1000&after=" + after);
      items(page).forEach(this::take);
      after = page.getString("next", "");
    } while (!after.isEmpty());
    cursor = before;
    System.out.println("Copied " + quantities.size() + " supplies");
  }

  private void take(JsonObject supply) {
    String key =
        new TreeMap<>(supply)
            .entrySet().stream()
                .filter(field -> !VALUES.contains(field.getKey()))
                .filter(field -> !field.getValue().equals(JsonValue.NULL))
                .map(Object::toString)
                .collect(Collectors.joining(" "));
    if (supply.getJsonNumber("quantity").bigDecimalValue().signum() == 0) {
      quantities.remove(key);
    } else {
      quantities.put(key, supply.get("quantity").toString());
    }
  }

  /** Replaces the file in one move, so that the copy and its cursor always agree. */
  private void save() throws IOException {
    List<String> lines = new ArrayList<>(List.of(cursor));
    quantities.forEach((key, quantity) -> lines.add(quantity + "\t" + key));
    Path draft = Files.write(file.resolveSibling(file.getFileName() + ".tmp"), lines);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static List<JsonObject> items(JsonObject page) {
    return page.getJsonArray("items").getValuesAs(JsonObject.class);
  }

  private JsonObject get(String path) throws IOException, InterruptedException {
    String login = System.getenv("TALLYHOUSE_USER") + ":" + System.getenv("TALLYHOUSE_PASSWORD");
    HttpRequest request =
        HttpRequest.newBuilder(server.resolve("/api/inventory/" + path))
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(Duration.ofMinutes(1))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
            .build();
    HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() == 410) {
      throw new Expired();
    }
    if (reply.statusCode() != 200) {
      throw new IOException("HTTP " + reply.statusCode() + ": " + reply.body());
    }
    try (JsonReader json = Json.createReader(new StringReader(reply.body()))) {
      return json.readObject();
    }
  }
}
