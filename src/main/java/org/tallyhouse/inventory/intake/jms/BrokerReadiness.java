package org.tallyhouse.inventory.intake.jms;

import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.tallyhouse.platform.Service;

/** Ready only while the broker answers. */
@Readiness
@Service
public class BrokerReadiness implements HealthCheck {
  @Resource(lookup = "jms/broker")
  private ConnectionFactory broker;

  @Override
  public HealthCheckResponse call() {
    try (JMSContext context = broker.createContext()) {
      // The client asks the broker about the queue.
      context.createQueue("LoadInventoryFiles");
      return HealthCheckResponse.up("broker");
    } catch (JMSRuntimeException e) {
      return HealthCheckResponse.down("broker");
    }
  }
}
