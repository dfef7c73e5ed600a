package org.tallyhouse.launch;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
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
  private static final String KEYSTORE = "tallyhouse.keystore";
  private static final String VARIABLES = "tallyhouse.variables";
  private static final String OWNS_PROCESS = "tallyhouse.owns.process";

  private final Home home = Home.locate();
  private final LibertyVariables variables = new LibertyVariables();

  private Launcher() {}

  @SuppressWarnings("SystemExitOutsideMain") // For an agent, this is main.
  public static void premain(@Nullable String arguments) {
    // Packaging starts the server's JVM too, and must leave no home folder behind.
    if (System.getProperty("sun.java.command", "").contains("--package")) {
      // The packaged runtime keeps only the features that are switched on at this moment.
      System.setProperty(SERVER_ADMIN, "on");
      System.setProperty(VARIABLES, "none.xml");
      return;
    }
    try {
      Launcher launcher = new Launcher();
      launcher.exportNetwork();
      launcher.exportDatabase();
      launcher.exportBroker();
      launcher.exportAdministration();
      launcher.writeVariables();
      StopDeadline.install(launcher.home);
    } catch (BadSetting | UncheckedIOException e) {
      System.err.println("Tallyhouse cannot start. " + e.getMessage());
      System.exit(1);
    }
  }

  private void exportNetwork() {
    System.setProperty(
        "tallyhouse.home",
        LibertyVariables.requireLiteral("tallyhouse.home", home.path().toString()));
    exportPort("tallyhouse.http.port", 9080);
    exportPort("tallyhouse.https.port", 9443);
    exportPort("tallyhouse.jms.port", 61616);
    exportKeys(exportHost());
  }

  private void exportKeys(String host) {
    Path keys = home.privateFolder("keys");
    String password = setting(KEYSTORE + ".password", () -> home.secret("keys/keystore-password"));
    Path keyStore =
        home.setting(KEYSTORE)
            .map(name -> Path.of(name).toAbsolutePath())
            .orElseGet(
                () -> home.createUnderLock(() -> SelfSignedCertificate.in(keys, host, password)));
    if (!Files.isReadable(keyStore)) {
      throw new BadSetting(KEYSTORE, keyStore + " cannot be read");
    }
    variables.text(KEYSTORE, keyStore.toString());
    variables.password(KEYSTORE + ".password", password);
    variables.urlEncoded(KEYSTORE + ".password", password);

    exportPassword("tallyhouse.ltpa.password", () -> home.secret("keys/ltpa-password"));
    // Liberty cannot start with the empty file that it leaves if it is killed while it makes these.
    File tokenKeys = keys.resolve("ltpa.keys").toFile();
    if (tokenKeys.length() == 0) {
      tokenKeys.delete();
    }
  }

  private String exportHost() {
    String host = home.setting("tallyhouse.host").orElse("localhost").replace("*", "0.0.0.0");
    try {
      InetAddress.getByName(host);
    } catch (UnknownHostException _) {
      throw new BadSetting("tallyhouse.host", "\"" + host + "\" is not a known host or address");
    }
    System.setProperty("tallyhouse.host", host);
    return host;
  }

  private void exportPort(String name, int defaultValue) {
    String port = setting(name, () -> Integer.toString(defaultValue)).strip();
    if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65535) {
      throw new BadSetting(name, "\"" + port + "\" is not a port from 1 to 65535");
    }
    System.setProperty(name, port);
  }

  private void exportDatabase() {
    if (home.setting("tallyhouse.db.url")
        .filter(url -> !url.startsWith("jdbc:postgresql:"))
        .isPresent()) {
      throw new BadSetting(
          "tallyhouse.db.url", "write jdbc:postgresql://host/database, or leave it out for Derby");
    }
    Path folder = home.privateFolder("database");
    String derby = EmbeddedDerby.configure(folder);
    String url = setting("tallyhouse.db.url", () -> derby);
    if (url.equals(derby)) {
      home.createUnderLock(() -> DerbyCreation.ensureIn(folder));
    }
    // PostgreSQL's driver decodes this again.
    variables.text("tallyhouse.db.url", url.replace("${", "%24{"));
    variables.text("tallyhouse.db.user", setting("tallyhouse.db.user", () -> "tallyhouse"));
    variables.dataSourcePassword(
        "tallyhouse.db.password", setting("tallyhouse.db.password", () -> ""));
  }

  private void exportBroker() {
    String url = exportEncoded("tallyhouse.broker.url", () -> "");
    if (!url.isEmpty() && !url.contains("tcp://")) {
      throw new BadSetting(
          "tallyhouse.broker.url",
          "write tcp://host:port, or leave it out for the embedded broker");
    }
    if (url.isEmpty()) {
      home.privateFolder("broker");
    }
    exportEncoded("tallyhouse.broker.user", () -> "");
    exportEncoded("tallyhouse.broker.password", () -> "");
    exportEncoded(
        "tallyhouse.jms.password", () -> url.isEmpty() ? home.secret("jms-password") : "");
    exportEncoded(
        "tallyhouse.jms.subscriber.password",
        () -> url.isEmpty() ? home.secret("jms-subscriber-password") : "");
  }

  private void exportAdministration() {
    exportEncoded("tallyhouse.metrics.password", () -> home.secret("metrics-password"));
    variables.password("tallyhouse.unknown.password", UUID.randomUUID().toString());
    boolean on = !exportPassword(SERVER_ADMIN + ".password", () -> "").isEmpty();
    System.setProperty(SERVER_ADMIN, on ? "on" : "off");
    // No upload can mend a broker that does not start, so that always ends the server.
    System.setProperty(
        "tallyhouse.broker.owns.process", Boolean.toString(Boolean.getBoolean(OWNS_PROCESS)));
    if (on) {
      // The server must outlive a WAR that fails, or nobody could upload a better one.
      System.clearProperty(OWNS_PROCESS);
    }
  }

  /** The port tells apart servers that share a home folder. */
  private void writeVariables() {
    Path file =
        home.privateFolder("run")
            .resolve("liberty-" + System.getProperty("tallyhouse.http.port") + ".xml");
    variables.write(file);
    System.setProperty(VARIABLES, file.toString());
  }

  private String exportPassword(String name, Supplier<String> defaultValue) {
    String value = setting(name, defaultValue);
    variables.password(name, value);
    return value;
  }

  private String exportEncoded(String name, Supplier<String> defaultValue) {
    String value = setting(name, defaultValue);
    variables.urlEncoded(name, value);
    return value;
  }

  private String setting(String name, Supplier<String> defaultValue) {
    return home.setting(name).orElseGet(defaultValue);
  }
}
