package org.tallyhouse.platform.server;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneId;
import javax.sql.DataSource;
import org.eclipse.microprofile.config.Config;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Migrations;
import org.tallyhouse.platform.settings.Settings;

/** Makes the container's resources injectable into constructors. */
@Dependent
class ContainerResources {
  @Resource(lookup = "jdbc/tallyhouse", shareable = false)
  private DataSource dataSource;

  @Resource private ManagedThreadFactory threads;

  @Produces
  @Singleton
  Clock clock() {
    return Clock.system(ZoneId.systemDefault());
  }

  @Produces
  @Singleton
  Home home() {
    return Home.locate();
  }

  @Produces
  @Singleton
  Settings settings(Config config) {
    // Take the raw value, since a password may contain what looks like a ${...} expression.
    return new Settings(name -> config.getConfigValue(name).getRawValue());
  }

  @Produces
  @Singleton
  Database database() {
    Database database = new Database(dataSource);
    Migrations.run(database);
    return database;
  }

  /**
   * The database closes last, since the container still delivers requests and messages after {@link
   * Lifecycle} has stopped.
   */
  void close(@Disposes Database database) {
    database.close();
  }

  @Produces
  @Singleton
  Workers workers() {
    return new Workers(threads);
  }
}
