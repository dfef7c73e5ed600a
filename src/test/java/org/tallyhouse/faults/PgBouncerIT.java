package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerProcess;

/** A server whose PostgreSQL stands behind a PgBouncer with default settings. */
@Tag("packaged")
@Tag("soak")
class PgBouncerIT {
  private static final String SETTINGS =
      """
      [databases]
      * = host=127.0.0.1 port=%d
      [pgbouncer]
      listen_addr = 127.0.0.1
      listen_port = %d
      unix_socket_dir =
      auth_type = trust
      auth_file = %s
      pool_mode = session
      default_pool_size = 40
      """;

  @Test
  void everyKindOfTrafficPassesInSessionMode(@TempDir Path folder) throws IOException {
    Postgres postgres = Postgres.shared();
    int port = Programs.freePort();
    String url = postgres.createDatabase().replace(":" + postgres.port(), ":" + port);
    Process bouncer = start(folder, postgres.port(), port);
    try (ServerProcess server =
        ServerProcess.unpack(
                "pgbouncer", Map.of("tallyhouse.db.url", url, "osi.archive.enabled", "Y"))
            .start()) {
      Traffic traffic = Traffic.ofEveryKind(List.of(server.installation()), 1);
      Sender.pause(Duration.ofSeconds(5));

      assertThat(traffic.stopAndCheck(server.installation())).endsWith("; 0 calls were repeated");
    } finally {
      bouncer.destroyForcibly();
    }
  }

  private static Process start(Path folder, int databasePort, int port) throws IOException {
    Path users = Files.writeString(folder.resolve("users"), "\"" + Postgres.USER + "\" \"\"\n");
    Path settings =
        Files.writeString(
            folder.resolve("pgbouncer.ini"), SETTINGS.formatted(databasePort, port, users));
    // Debian keeps it off an ordinary user's PATH, and it refuses to run as root.
    Path debian = Path.of("/usr/sbin/pgbouncer");
    List<String> command = new ArrayList<>();
    command.add((Files.isExecutable(debian) ? debian : Programs.onPath("pgbouncer")).toString());
    if (Programs.AS_ROOT) {
      Programs.run("chown", "-R", "postgres", folder.toString());
      command.addAll(List.of("-u", "postgres"));
    }
    command.add(settings.toString());
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(new File("target/pgbouncer.log"))
            .start();
    await()
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    return process;
  }
}
