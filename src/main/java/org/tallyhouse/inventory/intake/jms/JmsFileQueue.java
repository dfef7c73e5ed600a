package org.tallyhouse.inventory.intake.jms;

import jakarta.annotation.Resource;
import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import java.util.List;
import org.tallyhouse.inventory.intake.file.FileQueue;
import org.tallyhouse.platform.Service;

/** Sends a file's messages through the broker. They need not be persistent, since the file is. */
@Service
public class JmsFileQueue implements FileQueue {
  /** The JMS property that names the load that a parcel belongs to. */
  static final String LOAD_ID = "LoadId";

  @Resource(lookup = "jms/broker")
  private ConnectionFactory broker;

  @Resource(lookup = "jms/LoadInventoryFiles")
  private Queue queue;

  @Override
  public Sender open(long loadId) {
    JMSContext context = broker.createContext();
    JMSProducer producer =
        context
            .createProducer()
            .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
            .setDisableMessageID(true)
            .setProperty(LOAD_ID, loadId);
    return new Sender() {
      @Override
      public void send(List<byte[]> parcel) {
        try {
          BytesMessage message = context.createBytesMessage();
          for (byte[] body : parcel) {

            message.writeBytes(body);
          }
          producer.send(queue, message);
        } catch (JMSException e) {
          throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
      }

      @Override
      public void close() {
        context.close();
      }
    };
  }
}
