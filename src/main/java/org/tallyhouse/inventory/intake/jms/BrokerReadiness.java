package org.tallyhouse.inventory.intake.jms;

import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.time.Duration;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.SharedCall;
import org.tallyhouse.platform.concurrent.Workers;

/** Ready only while the broker answers. */
@Readiness
@Service
public class BrokerReadiness implements HealthCheck {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final SharedCall<Boolean> check;

  @Resource(lookup = "jms/broker")
  private ConnectionFactory broker;

  @Inject
  BrokerReadiness(Workers workers) {
    this.check = new SharedCall<>(workers.unboundedPool("broker-readiness"), TIMEOUT);
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("broker")
        .status(check.get(this::answers).orElse(false))
        .build();
  }

  private boolean answers() {
    try (JMSContext context = broker.createContext()) {
      // The client asks the broker about the queue.
      context.createQueue("LoadInventoryFiles");
      return true;
    } catch (JMSRuntimeException _) {
      return false;
    }
  }
}
