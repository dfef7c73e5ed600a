package org.tallyhouse.launch;

import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;

/**
 * A Java agent that turns the environment and the home folder into the variables of server.xml.
 * Liberty can neither generate a secret nor read a settings file before it opens its ports.
 */
public final class Launcher {
  private static final String SERVER_ADMIN = "tallyhouse.server.admin";

  private final Home home = Home.locate();

  private Launcher() {}

  @SuppressWarnings("SystemExitOutsideMain") // For an agent, this is main.
  public static void premain(@Nullable String arguments) {
    // Packaging starts the server's JVM too, and must leave no home folder behind.
    if (System.getProperty("sun.java.command", "").contains("--package")) {
      // The packaged runtime keeps only the features that are switched on at this moment.
      System.setProperty(SERVER_ADMIN, "on");
      return;
    }
    try {
      Launcher launcher = new Launcher();
      launcher.exportNetwork();
      launcher.exportDatabase();
      launcher.exportBroker();
      launcher.exportAdministration();
    } catch (BadSetting | UncheckedIOException e) {
      System.err.println("Tallyhouse cannot start. " + e.getMessage());
      System.exit(1);
    }
  }

  private void exportNetwork() {
    System.setProperty("tallyhouse.home", home.path().toString());
    exportPort("tallyhouse.http.port", 9080);
    exportPort("tallyhouse.https.port", 9443);
    exportPort("tallyhouse.jms.port", 61616);
    String host = exportHost();

    Path keys = home.privateFolder("keys");
    export("tallyhouse.ltpa.password", () -> home.secret("keys/ltpa-password"));
    export("tallyhouse.metrics.password", () -> home.secret("metrics-password"));
    String password =
        export("tallyhouse.keystore.password", () -> home.secret("keys/keystore-password"));
    String keyStore =
        export(
            "tallyhouse.keystore",
            () ->
                home.createUnderLock(() -> SelfSignedCertificate.in(keys, host, password))
                    .toString());
    if (!Files.isReadable(Path.of(keyStore))) {
      throw new BadSetting("tallyhouse.keystore", keyStore + " cannot be read");
    }
  }

  private String exportHost() {
    String host = home.setting("tallyhouse.host").orElse("localhost").replace("*", "0.0.0.0");
    try {
      InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new BadSetting("tallyhouse.host", "\"" + host + "\" is not a known host or address");
    }
    System.setProperty("tallyhouse.host", host);
    return host;
  }

  private void exportPort(String name, int defaultValue) {
    String port = export(name, () -> Integer.toString(defaultValue));
    if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65535) {
      throw new BadSetting(name, "\"" + port + "\" is not a port from 1 to 65535");
    }
  }

  private void exportDatabase() {
    if (home.setting("tallyhouse.db.url")
        .filter(url -> !url.startsWith("jdbc:postgresql:"))
        .isPresent()) {
      throw new BadSetting(
          "tallyhouse.db.url", "write jdbc:postgresql://host/database, or leave it out for Derby");
    }
    String derby = EmbeddedDerby.configure(home.privateFolder("database"));
    export("tallyhouse.db.url", () -> derby);
    export("tallyhouse.db.user", () -> "tallyhouse");
    export("tallyhouse.db.password", () -> "");
  }

  private void exportBroker() {
    String url = export("tallyhouse.broker.url", () -> "");
    if (!url.isEmpty() && !url.contains("tcp://")) {
      throw new BadSetting(
          "tallyhouse.broker.url",
          "write tcp://host:port, or leave it out for the embedded broker");
    }
    if (url.isEmpty()) {
      home.privateFolder("broker");
    }
    export("tallyhouse.broker.user", () -> "");
    export("tallyhouse.broker.password", () -> "");
    export("tallyhouse.jms.password", () -> url.isEmpty() ? home.secret("jms-password") : "");
  }

  private void exportAdministration() {
    boolean on = !export(SERVER_ADMIN + ".password", () -> "").isEmpty();
    System.setProperty(SERVER_ADMIN, on ? "on" : "off");
    if (on) {
      // The server must outlive a WAR that fails, or nobody could upload a better one.
      System.clearProperty("tallyhouse.owns.process");
    }
  }

  private String export(String name, Supplier<String> defaultValue) {
    String value = home.setting(name).orElseGet(defaultValue);
    System.setProperty(name, value);
    return value;
  }
}
