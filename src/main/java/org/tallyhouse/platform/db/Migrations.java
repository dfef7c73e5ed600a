package org.tallyhouse.platform.db;

import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;
import org.tallyhouse.home.BadSetting;

/** Brings the schema up to date. */
public final class Migrations {
  private Migrations() {}

  /** Runs the product's own migrations, and refuses a database that needs a newer release. */
  public static void run(Database database) {
    Flyway flyway =
        flyway(database, Migrations.class.getClassLoader(), "db/migration", "schema_history");
    flyway.migrate();
    long known =
        Stream.of(flyway.info().all())
            .filter(
                migration -> migration.getState().isResolved() && migration.getVersion() != null)
            .mapToLong(migration -> migration.getVersion().getMajor().longValueExact())
            .max()
            .orElseThrow();
    long floor = database.get(tx -> tx.number("SELECT migration FROM schema_floor"));
    if (floor > known) {
      throw new BadSetting(
          "The database needs a newer release: one with migration %d, where this one ends at %d."
              .formatted(floor, known));
    }
  }

  /** Runs the migrations in a folder of a class path, and records them in a table of their own. */
  public static void run(Database database, ClassLoader loader, String folder, String history) {
    flyway(database, loader, folder, history).migrate();
  }

  private static Flyway flyway(
      Database database, ClassLoader loader, String folder, String history) {
    FluentConfiguration configuration = Flyway.configure(loader);
    // By default Flyway holds its lock in a transaction that stays idle. Our idle timeout would
    // end that transaction during a long migration.
    configuration
        .getConfigurationExtension(PostgreSQLConfigurationExtension.class)
        .setTransactionalLock(false);
    return configuration
        .dataSource(database.forMigrations())
        .locations("classpath:" + folder)
        .failOnMissingLocations(true)
        .table(history)
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .placeholders(database.dialect().placeholders())
        .load();
  }
}
