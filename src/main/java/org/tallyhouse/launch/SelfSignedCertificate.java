package org.tallyhouse.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The certificate that HTTPS and JMS use until a real one is configured. */
public final class SelfSignedCertificate {
  private SelfSignedCertificate() {}

  /**
   * Returns the key store in a folder. If there is none, creates it and server.pem, which clients
   * trust.
   */
  public static Path in(Path folder, String host, String password) {
    Path store = folder.resolve("server.p12");
    if (Files.exists(store)) {
      return store;
    }
    try {
      Path draft = folder.resolve("server.p12.new");
      Files.deleteIfExists(draft);
      keytool(
          draft,
          password,
          "-genkeypair -keyalg EC -groupname secp256r1 -validity 3650 -dname CN=Tallyhouse -ext",
          "SAN=" + String.join(",", names(host)));
      keytool(draft, password, "-exportcert -rfc -file", folder.resolve("server.pem").toString());
      return Files.move(draft, store, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<String> names(String host) throws UnknownHostException {
    Set<String> names = new LinkedHashSet<>(List.of("dns:localhost", "ip:127.0.0.1"));
    String name =
        InetAddress.getByName(host).isAnyLocalAddress()
            ? InetAddress.getLocalHost().getHostName()
            : host;
    names.add((name.matches("[\\d.]+|.*:.*") ? "ip:" : "dns:") + name);
    return names;
  }

  private static void keytool(Path store, String password, String options, String lastValue)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of(options.split(" ")));
    command.addAll(List.of(lastValue, "-alias", "default", "-keystore", store.toString()));
    command.addAll(List.of("-storepass:env", "STORE_PASSWORD"));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("STORE_PASSWORD", password);
    // These may name the launcher, which would then run again inside keytool.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("keytool could not create a certificate: " + output);
    }
  }
}
