package org.tallyhouse.launch;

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
import java.util.Map;
import java.util.Set;
import java.util.UUID;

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
      try (var leftOvers = Files.newDirectoryStream(folder, "server.p12*.new")) {
        for (Path leftOver : leftOvers) {
          Files.deleteIfExists(leftOver);
        }
      }
      // The name is new each time, since the keytool of a start that was killed may still be
      // writing.
      Path draft = folder.resolve("server.p12." + UUID.randomUUID() + ".new");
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

    command.addAll(List.of(options.split(" ")));
    command.addAll(List.of(lastValue, "-alias", "default", "-keystore", store.toString()));
    command.addAll(List.of("-storepass:env", "STORE_PASSWORD"));
    JdkTools.run("keytool", command, Map.of("STORE_PASSWORD", password));
  }
}
