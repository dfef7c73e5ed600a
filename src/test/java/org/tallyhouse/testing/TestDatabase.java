package org.tallyhouse.testing;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.tallyhouse.launch.EmbeddedDerby;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Migrations;

/**
 * A real, migrated database for tests that need no server: Derby, or PostgreSQL under -Pexternal.
 * Tag such tests "database".
 */
public final class TestDatabase {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static Database shared;

  private TestDatabase() {}

  /** The database that a test process shares. Tests keep apart by using names of their own. */
  public static synchronized Database shared() {
    if (shared == null) {
      shared = migrated(emptyDataSource());
    }
    return shared;
  }

  public static Database migrated(DataSource dataSource) {
    Database database = new Database(dataSource);
    Migrations.run(database);
    return database;
  }

  /** A pool on a new, empty database. */
  public static HikariDataSource emptyDataSource() {
    HikariDataSource pool = new HikariDataSource();
    if (Postgres.isChosen()) {
      pool.setJdbcUrl(Postgres.shared().createDatabase());
    } else {
      EmbeddedDerby.configure(Path.of("target"));
      pool.setJdbcUrl("jdbc:derby:memory:test" + COUNT.incrementAndGet() + ";create=true");
    }
    pool.setUsername(Postgres.USER);
    pool.setMinimumIdle(1);
    pool.setMaximumPoolSize(40);
    return pool;
  }
}
