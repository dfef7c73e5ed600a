package org.tallyhouse.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerProcess;

/** A custom agent in the packaged server beside db-scheduler, both on PostgreSQL. */
@Tag("packaged")
@Tag("benchmark")
class AgentsBenchmarkIT {
  private static final int JOBS = Integer.getInteger("benchmark.jobs", 100_000);
  private static final int THREADS = 10;

  private static final String PEERS_TABLE =
      """
      CREATE TABLE scheduled_tasks (
        task_name TEXT NOT NULL, task_instance TEXT NOT NULL, task_data BYTEA, execution_time TIMESTAMPTZ NOT NULL,
        picked BOOLEAN NOT NULL, picked_by TEXT, last_success TIMESTAMPTZ, last_failure TIMESTAMPTZ,
        consecutive_failures INT, last_heartbeat TIMESTAMPTZ, version BIGINT NOT NULL, priority SMALLINT,
        PRIMARY KEY (task_name, task_instance));
      CREATE INDEX ON scheduled_tasks (execution_time);
      CREATE INDEX ON scheduled_tasks (last_heartbeat)\
      """;

  @Test
  void jobsThatEachUpdateARow() throws Exception {
    String url = Postgres.shared().createDatabase();
    try (ServerProcess server =
            ServerProcess.unpack("agents-benchmark", Map.of("tallyhouse.db.url", url));
        HikariDataSource pool = new HikariDataSource()) {
      install(server.installation().home());
      ApiClient admin = server.start().installation().admin();
      pool.setJdbcUrl(url);
      pool.setUsername(Postgres.USER);
      pool.setMaximumPoolSize(THREADS + 4);
      JdbcTemplate jdbc = new JdbcTemplate(pool);
      jdbc.execute(
          "CREATE TABLE counter (id BIGINT PRIMARY KEY, done INT NOT NULL); " + PEERS_TABLE);

      double theirs = checked(jdbc, () -> peer(pool, jdbc));
      for (int perTransaction : List.of(1, 100)) {
        String criteria =
            "{\"Threads\": %d, \"JobsPerTransaction\": %d}".formatted(THREADS, perTransaction);
        double ours = checked(jdbc, () -> AgentRuns.time(admin, "COUNTER", criteria, JOBS));
        Figures.report(
            JOBS + " jobs on PostgreSQL, " + perTransaction + " to a transaction",
            ours,
            "db-scheduler",
            theirs);
      }
    }
  }

  private static double checked(JdbcTemplate jdbc, Callable<Double> run) throws Exception {
    jdbc.execute(
        "TRUNCATE counter; INSERT INTO counter SELECT n, 0 FROM generate_series(1, "
            + JOBS
            + ") n; ANALYZE counter");
    double time = run.call();
    assertThat(jdbc.queryForObject("SELECT COUNT(*) FROM counter WHERE done = 1", Integer.class))
        .isEqualTo(JOBS);
    return time;
  }

  /** Its tasks are in their table before the clock starts, as the agent's rows are. */
  private static double peer(HikariDataSource pool, JdbcTemplate jdbc) throws Exception {
    jdbc.execute(
        "INSERT INTO scheduled_tasks (task_name, task_instance, execution_time, picked, version)"
            + " SELECT 'count', id, now() - INTERVAL '1 hour' + id * INTERVAL '1 microsecond', FALSE, 1 FROM counter; ANALYZE scheduled_tasks");
    CountDownLatch left = new CountDownLatch(JOBS);
    OneTimeTask<Void> task =
        Tasks.oneTime("count")
            .execute((instance, _) -> {
              jdbc.update(CounterAgent.UPDATE, Long.valueOf(instance.getId()));
              left.countDown();
            });
    Scheduler scheduler =
        Scheduler.create(pool, task)
            .threads(THREADS)
            .pollingInterval(Duration.ofMillis(100))
            .pollUsingLockAndFetch(4, 20)
            .build();
    try {
      return Figures.seconds(() -> {
        scheduler.start();
        left.await();
      });
    } finally {
      scheduler.stop();
    }
  }

  private static void install(Path home) throws IOException {
    String name = CounterAgent.class.getName();
    Path jar = Files.createDirectories(home.resolve("extensions")).resolve("counter.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
      zip.write(IOUtils.resourceToByteArray("/" + name.replace('.', '/') + ".class"));
      zip.putNextEntry(new ZipEntry("META-INF/services/" + AbstractAgent.class.getName()));
      zip.write(name.getBytes(UTF_8));
    }
  }
}
