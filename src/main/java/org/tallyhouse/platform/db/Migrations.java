package org.tallyhouse.platform.db;

import org.flywaydb.core.Flyway;

/** Brings the schema up to date. */
public final class Migrations {
  private Migrations() {}

  /** Runs the product's own migrations. */
  public static void run(Database database) {
    run(database, Migrations.class.getClassLoader(), "db/migration", "schema_history");
  }

  /** Runs the migrations in a folder of a class path, and records them in a table of their own. */
  public static void run(Database database, ClassLoader loader, String folder, String history) {
    Flyway.configure(loader)
        .dataSource(database.dataSource())
        .locations("classpath:" + folder)
        .failOnMissingLocations(true)
        .table(history)
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .placeholders(database.dialect().columnTypes())
        .load()
        .migrate();
  }
}
