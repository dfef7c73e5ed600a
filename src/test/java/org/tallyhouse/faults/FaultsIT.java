package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.BrokerProcess;
import org.tallyhouse.testing.Cluster;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerProcess;

/**
 * Strikes packaged servers with seeded faults under traffic of every kind, and compares the end
 * with the senders' models. {@code -Dfaults.seed} picks the order, and {@code -Dfaults.percent} the
 * number.
 */
@Tag("packaged")
@Tag("soak")
class FaultsIT {
  private static final Duration LEASE = Duration.ofSeconds(4);
  private static final Map<String, String> SETTINGS =
      Map.of(
          "tallyhouse.lease",
          LEASE.toString(),
          "osi.archive.enabled",
          "Y",
          "tallyhouse.inventory.file.resend",
          "PT3S");

  private static final Map<String, String> STALL_SETTINGS =
      Map.of("osi.archive.enabled", "Y", "tallyhouse.agents.stop.timeout", "PT3S");

  private record Fault(String name, int times, Runnable strike) {}

  private final long seed = Long.getLong("faults.seed", 1);
  private final Random random = new Random(seed);

  @Test
  void twoServersOnPostgresqlAndAnOutsideBroker() throws IOException {
    Postgres postgres = Postgres.shared();
    try (CommitCutter cutter = new CommitCutter(postgres.port());
        Cluster cluster =
            new Cluster("faults", viaCutter(postgres, cutter), List.of(SETTINGS, SETTINGS))
                .start()) {
      List<ServerProcess> servers = cluster.servers();
      BrokerProcess broker = cluster.broker();
      Supplier<ServerProcess> any = () -> servers.get(random.nextInt(servers.size()));
      Runnable killBroker =
          () -> {
            broker.close();
            broker.start();
          };
      Runnable killPostgres =
          () -> {
            postgres.kill();
            postgres.start();
          };
      run(
          servers,
          new Fault("kill -9 of a server", 3, () -> any.get().kill()),
          new Fault("kill -9 of the broker", 10, killBroker),
          new Fault("kill -9 of PostgreSQL", 12, killPostgres),
          new Fault("a server frozen past its lease", 6, () -> freeze(any.get())),
          new Fault("commits whose answer is lost", 53, () -> cutter.cut(1 + random.nextInt(8))),
          new Fault(
              "a server's disk full", 4, () -> failWrites(List.of(), List.of(any.get().handle()))),
          new Fault(
              "PostgreSQL's disk full",
              2,
              () -> {
                failWrites(Postgres.AS_OWNER, postgres.processes());
                killPostgres.run();
              }));
    }
  }

  /**
   * The product's own time limit for a frozen server's rows is a minute, which would drag this out.
   */
  private static String viaCutter(Postgres postgres, CommitCutter cutter) {
    return postgres.createDatabase().replace(":" + postgres.port(), ":" + cutter.port())
        + "?options=-c%20idle_in_transaction_session_timeout=5s";
  }

  @Test
  void oneServerOnDerbyAndTheEmbeddedBroker() {
    Map<String, String> settings = new HashMap<>(SETTINGS);
    settings.put("tallyhouse.db.url", "");
    try (ServerProcess server = ServerProcess.unpack("faults-embedded", settings).start()) {
      run(
          List.of(server),
          new Fault("kill -9 of the server", 2, server::kill),
          new Fault("the server frozen past its lease", 2, () -> freeze(server)),
          new Fault("the disk full", 8, () -> failWrites(List.of(), List.of(server.handle()))));
    }
  }

  @Test
  void stallsOnPostgresqlAndAnOutsideBroker() throws IOException {
    Postgres postgres = Postgres.shared();
    try (Cluster cluster =
        new Cluster("stalls", postgres.createDatabase(), List.of(STALL_SETTINGS))) {
      ServerProcess server = cluster.servers().getFirst();
      Stalls stalls = new Stalls(server.installation());
      cluster.start();
      run(
          cluster.servers(),
          new Fault("a silent database", 1, () -> stalls.silenceDatabase(postgres)),
          new Fault("a silent broker", 1, () -> stalls.silenceBroker(cluster.broker())),
          new Fault("a hanging agent", 1, stalls::hangAgent),
          new Fault("a ship node that stays locked", 1, stalls::holdShipNode));
    }
  }

  @Test
  void stallsOnDerby() throws IOException {
    Map<String, String> settings = new HashMap<>(STALL_SETTINGS);
    settings.put("tallyhouse.db.url", "");
    try (ServerProcess server = ServerProcess.unpack("stalls-embedded", settings)) {
      Stalls stalls = new Stalls(server.installation());
      run(
          List.of(server.start()),
          new Fault("a hanging agent", 1, stalls::hangAgent),
          new Fault("a ship node that stays locked", 1, stalls::holdShipNode),
          new Fault("slow clients", 1, stalls::trickleBodies));
    }
  }

  private void run(List<ServerProcess> servers, Fault... kinds) {
    List<Fault> faults = new ArrayList<>();
    for (Fault kind : kinds) {
      faults.addAll(
          Collections.nCopies(
              Math.max(1, kind.times * Integer.getInteger("faults.percent", 100) / 100), kind));
    }
    Collections.shuffle(faults, random);
    Traffic traffic =
        Traffic.ofEveryKind(servers.stream().map(ServerProcess::installation).toList(), seed);
    try {
      for (Fault fault : faults) {
        Sender.pause(Duration.ofMillis(300 + random.nextInt(1000)));
        System.out.println(LocalTime.now(ZoneOffset.UTC) + " " + fault.name);
        fault.strike.run();
        servers.forEach(server -> bringBack(server, fault));
        traffic.checkSenders();
      }
      System.out.printf(
          "FAULTS seed %d, %d faults: %s%n",
          seed, faults.size(), traffic.stopAndCheck(servers.getFirst().installation()));
    } finally {
      traffic.stop();
    }
  }

  /** Only a server that was killed, or that says it ends, is started again. */
  private static void bringBack(ServerProcess server, Fault fault) {
    await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(2))
        .until(() -> !server.handle().isAlive() || server.installation().isReady());
    if (!server.handle().isAlive()) {
      if (!fault.name.startsWith("kill")) {
        assertThat(server.console()).contains("The server ends, to be started anew");
      }
      server.start();
    }
  }

  private static void freeze(ServerProcess server) {
    server.signal("STOP");
    Sender.pause(LEASE.plusSeconds(3));
    server.signal("CONT");
  }

  /** For a few seconds, every write of these processes to a file fails. */
  private static void failWrites(List<String> asOwner, List<ProcessHandle> processes) {
    limitFiles(asOwner, processes, "0");
    Sender.pause(Duration.ofSeconds(3));
    limitFiles(asOwner, processes, "unlimited");
  }

  private static void limitFiles(
      List<String> asOwner, List<ProcessHandle> processes, String bytes) {
    for (ProcessHandle process : processes) {
      try {
        Stream<String> limit =
            Stream.of("prlimit", "--pid", Long.toString(process.pid()), "--fsize=" + bytes + ":");
        Programs.run(Stream.concat(asOwner.stream(), limit).toArray(String[]::new));
      } catch (AssertionError e) {
        assertThat(process.isAlive()).as(e.getMessage()).isFalse();
      }
    }
  }
}
