package org.tallyhouse.platform.server;

import jakarta.inject.Inject;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;

/** Ready only while the database answers and takes changes. */
@Readiness
@Service
public class DatabaseReadiness implements HealthCheck {
  private final Database database;

  @Inject
  DatabaseReadiness(Database database) {
    this.database = database;
  }

  @Override
  public HealthCheckResponse call() {
    try {
      database.requireWritable();
      return HealthCheckResponse.up("database");
    } catch (DatabaseFailure e) {
      return HealthCheckResponse.down("database");
    }
  }
}
