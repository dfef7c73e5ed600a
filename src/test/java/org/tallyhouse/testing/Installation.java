package org.tallyhouse.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.io.FileUtils;

/** A server as its users see it: a home folder and three ports. */
public record Installation(Path home, int httpPort, int httpsPort, int jmsPort) {
  /** Empties a home folder, and gives it free ports, the chosen database and further settings. */
  public static Installation create(Path home, Map<String, String> moreSettings) {
    Installation installation =
        new Installation(
            home,
            Programs.freePort(),
            Programs.freePort(),
            Integer.parseInt(
                moreSettings.getOrDefault(
                    "tallyhouse.jms.port", Integer.toString(Programs.freePort()))));
    Properties settings = new Properties();
    settings.setProperty("TALLYHOUSE_HTTP_PORT", Integer.toString(installation.httpPort));
    settings.setProperty("TALLYHOUSE_HTTPS_PORT", Integer.toString(installation.httpsPort));
    settings.setProperty("tallyhouse.jms.port", Integer.toString(installation.jmsPort));
    if (Postgres.isChosen() && !moreSettings.containsKey("tallyhouse.db.url")) {
      settings.setProperty("tallyhouse.db.url", Postgres.shared().createDatabase());
    }
    settings.putAll(moreSettings);
    try {
      FileUtils.deleteDirectory(home.toFile());
      Path file = Files.createDirectories(home).resolve("tallyhouse.properties");
      try (Writer out = Files.newBufferedWriter(file)) {
        settings.store(out, null);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return installation;
  }

  public URI http() {
    return URI.create("http://localhost:" + httpPort + "/");
  }

  public URI https() {
    return URI.create("https://localhost:" + httpsPort + "/");
  }

  public String brokerUrl() {
    return "tcp://localhost:" + jmsPort;
  }

  /** A password that the server generated, such as "admin-password". */
  public String secret(String fileName) {
    try {
      return Files.readString(home.resolve(fileName)).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ApiClient admin() {
    return new ApiClient(http(), "admin", secret("admin-password"));
  }

  public boolean isReady() {
    try {
      return ApiClient.send(HttpRequest.newBuilder(http().resolve("/health/ready"))).status()
          == 200;
    } catch (UncheckedIOException _) {
      return false;
    }
  }
}
