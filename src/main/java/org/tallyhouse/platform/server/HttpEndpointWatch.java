package org.tallyhouse.platform.server;

import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerNotification;
import javax.management.Notification;
import javax.management.NotificationListener;
import org.tallyhouse.platform.HttpClosing;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;

/**
 * Fires {@link HttpClosing}. An application can tell that only by the endpoint's MBean going away.
 */
@Service
public class HttpEndpointWatch {
  private final MBeanServer mbeans = ManagementFactory.getPlatformMBeanServer();
  private final NotificationListener listener = (notification, _) -> notice(notification);

  @Inject private Event<HttpClosing> closing;

  void start(@Observes Starting event) throws JMException {
    mbeans.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, listener, null, null);
  }

  void stop(@Observes Stopping event) throws JMException {
    mbeans.removeNotificationListener(MBeanServerDelegate.DELEGATE_NAME, listener);
  }

  private void notice(Notification notification) {
    if (notification instanceof MBeanServerNotification change
        && change.getType().equals(MBeanServerNotification.UNREGISTRATION_NOTIFICATION)
        && "channelfw".equals(change.getMBeanName().getKeyProperty("feature"))) {
      closing.fire(new HttpClosing());
    }
  }
}
