package org.tallyhouse.platform.server;

import jakarta.inject.Inject;
import java.time.Duration;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.SharedCall;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;

/** Ready only while the database answers and takes changes. */
@Readiness
@Service
public class DatabaseReadiness implements HealthCheck {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Database database;
  private final SharedCall<Boolean> check;

  @Inject
  DatabaseReadiness(Database database, Workers workers) {
    this.database = database;
    this.check = new SharedCall<>(workers.unboundedPool("db-readiness"), TIMEOUT);
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("database")
        .status(check.get(database::isWritable).orElse(false))
        .build();
  }
}
